import { diffArrays } from "diff";

export type Stretch = { text: string; change?: "added" | "removed" };

const LONGEST_SEARCH_MS = 50;
/** With less than this in common, the scraps that two texts share only get in the way. */
const LEAST_SHARED = 0.3;

// Chinese has no spaces to split at.
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
const wordsOf = (text: string) => [...segmenter.segment(text)].map(({ segment }) => segment);

/** Two texts as one, word by word. Undefined if they are too unlike to be read so. */
export function wordDiff(was: string, is: string): Stretch[] | undefined {
  const parts = diffArrays(wordsOf(was), wordsOf(is), { timeout: LONGEST_SEARCH_MS });
  const stretches = parts?.map(
    ({ value, added, removed }): Stretch => ({
      text: value.join(""),
      change: added ? "added" : removed ? "removed" : undefined,
    }),
  );
  const shared = stretches?.flatMap(({ text, change }) => (change ? [] : text.trim())).join("");
  const isReadable = (shared?.length ?? 0) >= LEAST_SHARED * Math.min(was.length, is.length);
  return isReadable ? stretches : undefined;
}
