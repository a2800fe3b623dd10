/** The lines of some SQL, counted from 0, in which a column's whole name stands. */
export function linesNaming(code: string, column: string): number[] {
  const wordsOf = (line: string) => line.toLowerCase().split(/[^\p{L}\p{N}_$]+/u);
  const lines = code.trim().split(/\r\n|\r|\n/);
  return lines.flatMap((line, index) =>
    wordsOf(line).includes(column.toLowerCase()) ? index : [],
  );
}
