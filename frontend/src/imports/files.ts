export const SHEET_EXTENSIONS = [".xlsx", ".xlsm", ".csv", ".tsv", ".txt"];

export const SCRIPT_EXTENSIONS = [".sql", ".hql", ".ddl"];

/** Of dbt, OpenLineage and DataHub. The server tells them apart by what they hold. */
export const FEED_EXTENSIONS = [".json", ".jsonl", ".ndjson", ".yml", ".yaml"];

/** What the artifacts of a dbt project are sent as. */
export const DBT_ARCHIVE = "dbt-artifacts.zip";

export const ENCODINGS = ["UTF-8", "GB18030", "Big5", "Shift_JIS", "windows-1252"];

const SNIFFED_BYTES = 1 << 20;

export const unzippedName = (name: string) => name.replace(/\.gz$/i, "");

export const isArchive = (name: string) => /\.zip$/i.test(name);

export const isFeed = (name: string) =>
  name === DBT_ARCHIVE || FEED_EXTENSIONS.some((it) => name.toLowerCase().endsWith(it));

export const isScript = (name: string) =>
  SCRIPT_EXTENSIONS.some((it) => name.toLowerCase().endsWith(it));

export const isText = (name: string) => isScript(name) || /\.(csv|tsv|txt)$/i.test(name);

/**
 * The encoding to try first for a text file. Excel in Chinese saves CSV as GB18030 with no mark,
 * and the preview shows at once if the guess is wrong.
 */
export async function guessEncoding(file: File): Promise<string | undefined> {
  if (!isText(file.name)) return undefined;
  const bytes = new Uint8Array(await file.slice(0, SNIFFED_BYTES).arrayBuffer());
  const hasUtf16Mark = bytes[0] === 0xff || bytes[0] === 0xfe;
  const reads = (encoding: string) => {
    try {
      new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
      return true;
    } catch {
      return false;
    }
  };
  if (hasUtf16Mark || reads("UTF-8")) return undefined;
  return reads("GB18030") ? "GB18030" : "windows-1252";
}
