import { useLayoutEffect, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "../../ui/CopyButton";
import { SqlBlock } from "../../ui/SqlBlock";
import { linesNaming } from "./linesNaming";
import classes from "./panels.module.css";

/** Room above the first lit line, so that it is seen in its context. */
const LEAD = 72;

/** SQL in a box of bounded height, scrolled to the lines that name a word. */
export function Code({ title, code, word }: { title: string; code: string; word?: string }) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  const litLines = useMemo(() => new Set(word ? linesNaming(code, word) : []), [code, word]);
  const [first] = litLines;
  useLayoutEffect(() => {
    const line =
      first === undefined ? undefined : box.current?.querySelector("pre")?.children[first];
    if (line instanceof HTMLElement) box.current?.scrollTo({ top: line.offsetTop - LEAD });
  }, [first]);
  return (
    <div className={classes.code}>
      <div>
        <h3>{title}</h3>
        <CopyButton text={code} label={t("copy.code")} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={box} className={classes.sql} tabIndex={0}>
        <SqlBlock code={code} litLines={litLines} />
      </div>
    </div>
  );
}
