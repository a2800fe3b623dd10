import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { editorTheme } from "../../search/query/editorTheme";
import { styleNonce } from "../../theme/nonce";
import classes from "../sql.module.css";
import { lightLines, litLines, scriptTheme, sqlLanguage } from "./extensions";

export type EditorHandle = { goTo: (line: number) => void };

type Problem = { line: number; message: string };

type Props = {
  ref: Ref<EditorHandle>;
  /** What it starts with. From then on the editor holds the text. */
  text: string;
  problems: Problem[] | undefined;
  lit: number[];
  /** The line to bring into sight. */
  shown: number | undefined;
  onChange: (text: string) => void;
};

const lineOf = (doc: Text, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines));

function diagnosticOf({ line, message }: Problem, doc: Text): Diagnostic {
  const { from, to, text } = lineOf(doc, line);
  return { from: from + Math.max(0, text.search(/\S/)), to, message, severity: "error" };
}

export default function Editor({ ref, text, problems, lit, shown, onChange }: Props) {
  const { t } = useTranslation();
  const holder = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const report = useEffectEvent(onChange);
  const create = useEffectEvent(
    (parent: HTMLElement) =>
      new EditorView({
        parent,
        doc: text,
        extensions: [
          EditorView.cspNonce.of(styleNonce()),
          EditorView.contentAttributes.of({ "aria-label": t("sql.editor"), tabindex: "0" }),
          EditorView.lineWrapping,
          EditorView.updateListener.of(({ docChanged, state }) => {
            if (docChanged) report(state.doc.toString());
          }),
          editorTheme,
          scriptTheme,
          sqlLanguage,
          litLines,
          lineNumbers(),
          lintGutter(),
          history(),
          placeholder(t("sql.placeholder")),
          keymap.of([...defaultKeymap, ...historyKeymap]),
        ],
      }),
  );

  useEffect(() => {
    if (!holder.current) return;
    const editor = create(holder.current);
    setView(editor);
    return () => editor.destroy();
  }, [t]);

  useImperativeHandle(ref, () => ({
    goTo(line) {
      view?.dispatch({
        selection: { anchor: lineOf(view.state.doc, line).from },
        scrollIntoView: true,
      });
      view?.focus();
    },
  }));

  useEffect(() => {
    if (!view) return;
    const marks = (problems ?? []).map((problem) => diagnosticOf(problem, view.state.doc));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [view, problems]);

  useEffect(() => view?.dispatch({ effects: lightLines.of(lit) }), [view, lit]);

  useEffect(() => {
    // While one types, the cursor decides what is in sight.
    if (!view || !shown || view.hasFocus) return;
    const { top } = view.lineBlockAt(lineOf(view.state.doc, shown).from);
    view.scrollDOM.scrollTo({ top: top - view.scrollDOM.clientHeight / 2 });
  }, [view, shown]);

  return <div ref={holder} className={classes.editor} />;
}
