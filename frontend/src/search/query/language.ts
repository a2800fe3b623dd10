import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const KEYWORD =
  /^(from|where|as|and|or|not|in|isa?|has|hasTerm|like|select|group(by)?|order(by)?|by|limit|offset|asc|desc|count|min|max|sum|n?eq|[lg]te?)$/i;

const tokens = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^--.*/)) return "comment";
    if (stream.match(/^(["'`]).*?(\1|$)/)) return "string";
    if (stream.match(/^(\d+(\.\d+)?|true|false|null)\b/i)) return "number";
    if (stream.match(/^[\p{L}\d_$]+/u)) return KEYWORD.test(stream.current()) ? "keyword" : null;
    stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "--" } },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--term)", fontWeight: "600" },
  { tag: tags.string, color: "var(--accent)" },
  { tag: tags.number, color: "var(--tag)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

export const queryLanguage = [tokens, syntaxHighlighting(colours)];
