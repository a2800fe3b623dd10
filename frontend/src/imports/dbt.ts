import { isArchive, unzippedName } from "./files";
import type { Found } from "./gather";

const MANIFEST = "manifest.json";
const ARTIFACTS = [MANIFEST, "catalog.json", "run_results.json", "sources.json"];
/** Installed packages bring the artifacts of their own docs. */
const FOREIGN_FOLDER = /(^|\/)(\.[^/]*|dbt_packages|dbt_modules|node_modules)\//;
/** A larger manifest is taken for dbt's unread. */
const SNIFFED_BYTES = 1 << 20;

/** An archive lists its files at its end, and so much holds some 20,000 names. */
const LISTING_BYTES = 4 << 20;

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

/** Other tools write a file of that name too. */
async function isManifest({ path, file }: Found) {
  if (unzippedName(file.name) !== MANIFEST || FOREIGN_FOLDER.test(path)) return false;
  if (file.name !== MANIFEST || file.size > SNIFFED_BYTES) return true;
  return (await file.text()).includes("dbt_schema_version");
}

/** The artifacts of each dbt project, without their folders. Those in a `target` go before others. */
export async function dbtProjectsAmong(all: Found[]): Promise<Found[][]> {
  const manifests = await Promise.all(all.map(isManifest));
  const folders = [...new Set(all.filter((_, at) => manifests[at]).map((it) => folderOf(it.path)))];
  const targets = folders.filter((folder) => /(^|\/)target\/$/.test(folder));
  const at = (path: string) => all.find((it) => it.path === path);
  return (targets.length > 0 ? targets : folders).map((folder) =>
    ARTIFACTS.flatMap((name) => {
      const file = (at(folder + name) ?? at(`${folder}${name}.gz`))?.file;
      return file ? { path: file.name, file } : [];
    }),
  );
}

/** The files of an archive that are named as artifacts. Any other archive is not read whole. */
export async function artifactsInArchive(archive: File): Promise<Found[]> {
  if (!isArchive(archive.name)) return [];
  if (!(await archive.slice(-LISTING_BYTES).text()).includes(MANIFEST)) return [];
  const { unzipSync } = await import("fflate");
  try {
    const entries = unzipSync(new Uint8Array(await archive.arrayBuffer()), {
      filter: ({ name }) => ARTIFACTS.includes(unzippedName(nameOf(name))),
    });
    return Object.entries(entries).map(([path, bytes]) => ({
      path,
      file: new File([new Uint8Array(bytes)], nameOf(path)),
    }));
  } catch {
    // The server says what is wrong with it.
    return [];
  }
}

/** Its models are templates, which cannot be read as scripts. */
export const isDbtProject = (all: Found[]) =>
  all.some(({ path }) => /^([^/]+\/)?dbt_project\.yml$/.test(path));
