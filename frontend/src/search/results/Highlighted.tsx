import classes from "./Highlighted.module.css";
import { type Marked, stretchesOf } from "./marks";

export function Highlighted({ marked }: { marked: Marked }) {
  return stretchesOf(marked).map(({ start, text, isMarked }) =>
    isMarked ? (
      <mark key={start} className={classes.mark}>
        {text}
      </mark>
    ) : (
      text
    ),
  );
}
