/** What could come next in a query. */
export type Wanted =
  | { kind: "source" | "tag" }
  /** An attribute or a link of what `path` leads to from the source. */
  | { kind: "member"; source: string; path: string[]; keywords: string[] }
  | { kind: "keyword"; keywords: string[] };

const TOKEN = /--.*|\/\*[\s\S]*?(?:\*\/|$)|(["'`])[\s\S]*?(?:\1|$)|[\p{L}\d_$]+|[<>!=]+|\S/gu;

const CLAUSES = ["where", "groupby", "select", "orderby", "limit"];
const TESTS = ["like", "in", "not", "is null", "is not null"];
const OF_ENTITY = ["isa", "has", "hasTerm", "not"];
const AGGREGATES = ["count()", "min", "max", "sum"];
const BEFORE_MEMBER = [
  "where",
  "and",
  "or",
  "not",
  "has",
  "select",
  "groupby",
  "orderby",
  "by",
  "(",
  ",",
];
const BEFORE_VALUE = ["like", "in", "hasterm", "as", "limit", "offset", "["];

const isComment = (token: string) => token.startsWith("--") || token.startsWith("/*");
const unquoted = (token: string) => token.replace(/^["'`]|["'`]$/g, "");

function endsInsideToken(text: string, last = "") {
  if (!text.endsWith(last)) return false;
  if (isComment(last)) return !last.endsWith("*/");
  return /^["'`]/.test(last) && (last.length === 1 || last.at(-1) !== last[0]);
}

/** `before` is the text up to the word that is being typed. */
export function wantedAfter(before: string): Wanted | undefined {
  const all = before.match(TOKEN) ?? [];
  if (endsInsideToken(before, all.at(-1))) return undefined;
  const tokens = all.filter((token) => !isComment(token));
  if (tokens[0]?.toLowerCase() === "from") tokens.shift();
  if (!tokens[0]) return { kind: "source" };

  const source = unquoted(tokens[0]);
  const words = tokens.map((token) => token.toLowerCase());
  const last = words.at(-1) ?? "";
  const clause = words.findLast((word) => CLAUSES.includes(word));
  const later = CLAUSES.slice(CLAUSES.indexOf(clause ?? "") + 1);

  if (last === ".") {
    const path: string[] = [];
    while (tokens.at(-1) === ".") path.unshift(unquoted(tokens.splice(-2)[0] ?? ""));
    const alias = words[1] === "as" ? tokens[2] : undefined;
    if (path[0] === source || path[0] === alias) path.shift();
    return { kind: "member", source, path, keywords: [] };
  }
  if (last === "isa" || last === "is") return { kind: "tag" };
  if (BEFORE_VALUE.includes(last) || /^[<>!=]/.test(last)) return undefined;
  if (BEFORE_MEMBER.includes(last)) {
    const keywords = clause === "where" ? OF_ENTITY : clause === "select" ? AGGREGATES : [];
    return { kind: "member", source, path: [], keywords };
  }
  const followsAttribute = [".", ...BEFORE_MEMBER].includes(words.at(-2) ?? "");
  const own: Record<string, string[]> = {
    where: followsAttribute && words.at(-2) !== "has" ? TESTS : ["and", "or", ...later],
    select: ["as", ...later],
    orderby: ["asc", "desc", ...later],
    limit: ["offset"],
  };
  return { kind: "keyword", keywords: clause ? (own[clause] ?? later) : [...later, ...OF_ENTITY] };
}
