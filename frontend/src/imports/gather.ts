import { isScript } from "./files";

/** A file with its path from the folder that was chosen, that folder included. */
export type Found = { path: string; file: File };

export const found = (file: File): Found => ({ path: file.webkitRelativePath || file.name, file });

async function filesUnder(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  if (entry.name.startsWith(".")) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Found[] = [];
  // A folder is listed in batches, and an empty one ends it.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** Call it within the event, after which the browser takes the items back. */
export async function dropped({ items, files }: DataTransfer): Promise<Found[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files].map(found);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

export const isSingleFile = (all: Found[]) => all.length === 1 && !all[0]?.path.includes("/");

export const scriptsAmong = (all: Found[]) =>
  all.filter(({ path }) => isScript(path) && !path.split("/").some((it) => it.startsWith(".")));

/** One archive, so that the scripts are read together and in the order that they need. */
export async function pack(scripts: Found[], name?: string): Promise<File> {
  const { zipSync } = await import("fflate");
  const entries = await Promise.all(
    scripts.map(async ({ path, file }) => [path, new Uint8Array(await file.arrayBuffer())]),
  );
  const folders = new Set(scripts.flatMap(({ path }) => path.match(/^[^/]+\//) ?? []));
  // Only a folder with an entry of its own counts as whole, and so can be pruned.
  for (const folder of folders) entries.push([folder, new Uint8Array()]);
  const [first = "scripts/"] = folders;
  const bytes = new Uint8Array(zipSync(Object.fromEntries(entries), { level: 1 }));
  return new File([bytes], name ?? `${first.slice(0, -1)}.zip`);
}
