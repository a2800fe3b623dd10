import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { styleNonce } from "../../theme/nonce";
import { complete } from "./completion";
import { editorTheme } from "./editorTheme";
import { queryLanguage } from "./language";
import type { QueryMistake } from "./mistake";

type Props = {
  text: string;
  /** A mistake in that very text. */
  mistake: QueryMistake | undefined;
  onChange: (text: string) => void;
  onRun: (text: string) => void;
};

export default function Editor({ text, mistake, onChange, onRun }: Props) {
  const { t } = useTranslation();
  const holder = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  /** What was typed and may still come back as `text`, which must not undo newer typing. */
  const typed = useRef<string[]>([]);

  const report = useEffectEvent((now: string) => {
    if (now === text && typed.current.length === 0) return;
    typed.current.push(now);
    onChange(now);
  });
  const run = useEffectEvent(({ state }: EditorView) => {
    onRun(state.doc.toString());
    return true;
  });
  const create = useEffectEvent(
    (parent: HTMLElement) =>
      new EditorView({
        parent,
        doc: text,
        selection: { anchor: text.length },
        extensions: [
          EditorState.lineSeparator.of("\n"),
          EditorState.phrases.of({ Completions: t("search.suggestions") }),
          EditorView.cspNonce.of(styleNonce()),
          EditorView.contentAttributes.of({ "aria-label": t("search.query.label") }),
          EditorView.lineWrapping,
          EditorView.updateListener.of(({ docChanged, state }) => {
            if (docChanged) report(state.doc.toString());
          }),
          editorTheme,
          queryLanguage,
          history(),
          placeholder(t("search.query.placeholder")),
          autocompletion({ override: [complete], icons: false }),
          keymap.of([
            { key: "Mod-Enter", run: (editor) => run(editor) },
            { key: "Tab", run: acceptCompletion },
            ...defaultKeymap,
            ...historyKeymap,
          ]),
        ],
      }),
  );

  useEffect(() => {
    if (!holder.current) return;
    const editor = create(holder.current);
    editor.focus();
    setView(editor);
    return () => editor.destroy();
  }, [t]);

  useEffect(() => {
    const echo = typed.current.lastIndexOf(text);
    typed.current = echo < 0 ? [] : typed.current.slice(echo + 1);
    if (!view || echo >= 0 || view.state.doc.toString() === text) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, selection: { anchor: text.length } });
  }, [view, text]);

  useEffect(() => {
    const fits = mistake && mistake.to <= (view?.state.doc.length ?? 0);
    view?.dispatch(setDiagnostics(view.state, fits ? [{ ...mistake, severity: "error" }] : []));
  }, [view, mistake]);

  return <div ref={holder} />;
}
