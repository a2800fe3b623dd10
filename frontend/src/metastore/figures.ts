const UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

/** A count among a table's parameters. Engines write -1 for one that they do not know. */
export function countIn(parameters: unknown, name: string): number | undefined {
  const text = String((parameters as Record<string, unknown> | null)?.[name]);
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

export function formatSize(bytes: number, language: string): string {
  let [size, unit] = [bytes, 0];
  for (; Math.round(size * 10) >= 10240 && unit < UNITS.length - 1; unit++) size /= 1024;
  return `${size.toLocaleString(language, { maximumFractionDigits: 1 })} ${UNITS[unit]}`;
}
