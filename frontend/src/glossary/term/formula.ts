type Piece = { text: string; termId?: string };

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** A formula in pieces, of which those that name one of the terms can link to it. */
export function splitFormula(formula: string, terms: { id: string; names: string[] }[]): Piece[] {
  const ids = new Map(terms.flatMap(({ id, names }) => names.map((it) => [it.toLowerCase(), id])));
  if (ids.size === 0) return [{ text: formula }];
  const names = [...ids.keys()].sort((a, b) => b.length - a.length).map(escaped);
  // A name counts only whole, or as its English plural.
  const pattern = new RegExp(`(?<![\\p{L}\\d_])((?:${names.join("|")})s?)(?![\\p{L}\\d_])`, "iu");
  const idOf = (text: string) => ids.get(text) ?? ids.get(text.slice(0, -1));
  return formula
    .split(pattern)
    .map((text, position) => (position % 2 ? { text, termId: idOf(text.toLowerCase()) } : { text }))
    .filter(({ text }) => text !== "");
}
