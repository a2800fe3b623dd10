import { EditorView } from "@codemirror/view";

export const editorTheme = EditorView.theme({
  "&": {
    border: "1px solid var(--divider)",
    borderRadius: "var(--radius-card)",
    background: "var(--surface)",
  },
  "&.cm-focused": { borderColor: "var(--accent)", outline: "1px solid var(--accent)" },
  ".cm-scroller": { font: "400 13px / 22px var(--font-code)", fontVariantLigatures: "none" },
  ".cm-content": { minHeight: "112px", padding: "12px 10px", caretColor: "var(--text)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-tooltip": {
    border: "1px solid var(--divider)",
    borderRadius: "var(--radius-control)",
    background: "var(--surface)",
    boxShadow: "var(--mantine-shadow-md)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    maxHeight: "248px",
    padding: "4px",
    font: "var(--type-code)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": {
    padding: "4px 8px",
    borderRadius: "var(--radius-tag)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent-tint)",
    color: "var(--text)",
  },
  ".cm-completionMatchedText": {
    color: "var(--accent)",
    fontWeight: "700",
    textDecoration: "none",
  },
  ".cm-completionDetail": { marginLeft: "12px", color: "var(--muted)", fontStyle: "normal" },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--danger)",
    textUnderlineOffset: "4px",
  },
});
