import type { SearchMatch } from "../../gql/graphql";

export type Marked = Pick<SearchMatch, "text" | "highlights">;

export type Stretch = { start: number; text: string; isMarked: boolean };

export function stretchesOf({ text, highlights }: Marked): Stretch[] {
  const stretches: Stretch[] = [];
  let start = 0;
  function reach(end: number, isMarked: boolean) {
    if (end <= start) return;
    stretches.push({ start, text: text.slice(start, end), isMarked });
    start = end;
  }
  for (const highlight of highlights) {
    reach(highlight.start, false);
    reach(highlight.end, true);
  }
  reach(text.length, false);
  return stretches;
}

/** A text with the highlights that a hit has in it, if any. */
export const markedIn = (matches: Marked[], text: string): Marked =>
  matches.find((match) => match.text === text) ?? { text, highlights: [] };

const wordsOf = (match: Marked) =>
  stretchesOf(match).flatMap(({ text, isMarked }) => (isMarked ? text.toLowerCase() : []));

/** The matches that explain a word which the texts on show do not. */
export function furtherMatches<Match extends Marked>(matches: Match[], onShow: Marked[]): Match[] {
  const explained = new Set(onShow.flatMap(wordsOf));
  return matches.filter((match) => {
    const isNews = wordsOf(match).some((word) => !explained.has(word));
    for (const word of wordsOf(match)) explained.add(word);
    return isNews;
  });
}
