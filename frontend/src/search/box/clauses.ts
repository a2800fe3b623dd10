/** Each key of the box, with the other spellings that the server takes for it. */
const SPELLINGS = {
  type: ["类型"],
  tag: ["classification", "标签", "分类标签"],
  owner: ["负责人"],
  domain: ["主题域", "业务域"],
  layer: ["分层", "数仓分层"],
  is: ["lifecycle", "状态"],
  term: ["术语"],
  category: ["类目", "术语分类"],
  column: ["字段"],
  system: ["系统"],
  in: ["位于"],
  label: ["标记"],
  upstream: ["上游"],
  downstream: ["下游"],
};

export type Key = keyof typeof SPELLINGS;

export const KEYS = Object.keys(SPELLINGS) as Key[];

/** The value that is being typed, and all the text before it. */
export type OpenClause = { key: Key; typed: string; before: string };

const QUOTE = '["“”＂]';
const UNQUOTED = '[^"“”＂]';
const BARE = '[^\\s,，"“”＂]';
const LAST_CLAUSE = new RegExp(
  `(?:^|\\s)-?(\\p{L}+)[:：](?:(?:${QUOTE}${UNQUOTED}*${QUOTE}|${BARE}*)[,，])*(${QUOTE}${UNQUOTED}*|${BARE}*)$`,
  "u",
);

export function openClause(text: string): OpenClause | undefined {
  const [, word = "", value = ""] = LAST_CLAUSE.exec(text) ?? [];
  const spelled = word.toLowerCase();
  const key = KEYS.find((key) => key === spelled || SPELLINGS[key].includes(spelled));
  if (!key) return undefined;
  const typed = value.replace(new RegExp(`^${QUOTE}`), "");
  return { key, typed, before: text.slice(0, text.length - value.length) };
}

const quoted = (value: string) => (/[\s,，]/.test(value) ? `"${value}"` : value);

export const completed = ({ before }: OpenClause, value: string) => `${before}${quoted(value)} `;

const MISSPELLINGS = ["UNKNOWN_TYPE", "NOT_FOUND", "AMBIGUOUS", "INVALID_VALUE"];

export const isMisspelling = ({ extensions }: { extensions: Record<string, unknown> }) =>
  MISSPELLINGS.includes(String(extensions.code));

/** The text with the nearest value that a refusal names, if it names one. */
export function mended(text: string, refusal: Record<string, unknown>): string | undefined {
  const { given, nearest } = refusal;
  if (typeof nearest !== "string") return undefined;
  const value = new RegExp(`(?<=[:：,，])(?:${QUOTE}(${UNQUOTED}*)${QUOTE}?|(${BARE}+))`, "gu");
  const result = text.replace(value, (whole, inQuotes, bare) =>
    (inQuotes ?? bare) === given ? quoted(nearest) : whole,
  );
  return result === text ? undefined : result;
}
