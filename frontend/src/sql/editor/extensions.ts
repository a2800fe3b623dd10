import { SQLDialect, StandardSQL } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** Colouring needs no more than what the dialects share, with each one's quotes. */
const anyDialect = SQLDialect.define({ ...StandardSQL.spec, identifierQuotes: '"`' });

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--accent)" },
  { tag: tags.typeName, color: "var(--term)" },
  { tag: [tags.string, tags.number], color: "var(--lit)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

export const sqlLanguage = [anyDialect.language, syntaxHighlighting(colours)];

/** Takes the numbers of the lines to light, in order. */
export const lightLines = StateEffect.define<number[]>();

const LIT = Decoration.line({ attributes: { "data-lit": "" } });

export const litLines = StateField.define({
  create: () => Decoration.none,
  update(lit, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(lightLines))?.value as number[] | undefined;
    if (!lines) return lit.map(changes);
    const present = lines.filter((line) => line >= 1 && line <= newDoc.lines);
    return Decoration.set(present.map((line) => LIT.range(newDoc.line(line).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const scriptTheme = EditorView.theme({
  "&": { height: "100%", overflow: "hidden" },
  ".cm-scroller .cm-content": { padding: "12px 0" },
  ".cm-scroller .cm-gutters": { border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-line[data-lit]": { background: "var(--lit-tint)", boxShadow: "inset 2px 0 var(--lit)" },
});
