import { Fragment, lazy, Suspense } from "react";
import { isPlain } from "./isPlain";
import classes from "./Markdown.module.css";

const RenderedMarkdown = lazy(() => import("./RenderedMarkdown"));

type Props = {
  text: string;
  /** Keeps only what fits in a line of a list or table. */
  inline?: boolean;
};

/** Shows the plain text until the parser, which is too big for the first load, has arrived. */
export function Markdown({ text, inline = false }: Props) {
  const Plain = inline ? Fragment : "p";
  return (
    <div className={classes.markdown}>
      {isPlain(text) ? (
        <Plain>{text}</Plain>
      ) : (
        <Suspense fallback={text}>
          <RenderedMarkdown text={text} inline={inline} />
        </Suspense>
      )}
    </div>
  );
}
