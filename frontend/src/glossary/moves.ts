/**
 * A term's categories after it is moved. `from` is the one that it was dragged out of, so that its
 * other filings stay; without one, or at the top of a glossary, it leaves them all.
 */
export function refiled(categories: string[], from: string | undefined, to: string | undefined) {
  if (!to) return [];
  if (!from) return [to];
  return [...categories.filter((id) => id !== from && id !== to), to];
}
