export const LARGE_LETTERING = { padding: 8, fontSize: 13, lineHeight: 17 };
export const ASSET_LETTERING = { padding: 5, fontSize: 12, lineHeight: 14 };
export const SMALL_LETTERING = { padding: 4, fontSize: 11, lineHeight: 14 };

const WIDE = /[\u2e80-\uffef]/;
const NARROW = /[ilj.,:'·_ tfr1]/;

/** A little over the true width, in ems of semibold Inter. Measuring hundreds would be slow. */
const emsOf = (text: string) =>
  [...text].reduce((ems, it) => ems + (WIDE.test(it) ? 1 : NARROW.test(it) ? 0.4 : 0.65), 0);

export const widthOf = (text: string, fontSize: number) => emsOf(text) * fontSize;

export const fitsOneLine = (text: string, width: number, fontSize: number) =>
  widthOf(text, fontSize) <= width;

/** A name in lines that break after its separators, or undefined if it does not fit. */
export function linesOf(name: string, width: number, fontSize: number, mostLines: number) {
  const lines: string[] = [];
  for (const word of name.split(/(?<=[_./\-\s\u2e80-\uffef])/)) {
    const joined = (lines.at(-1) ?? "") + word;
    if (lines.length > 0 && fitsOneLine(joined, width, fontSize)) lines[lines.length - 1] = joined;
    else if (fitsOneLine(word, width, fontSize)) lines.push(word);
    else return undefined;
  }
  return lines.length <= mostLines ? lines : undefined;
}
