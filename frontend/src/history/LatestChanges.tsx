import { useTranslation } from "react-i18next";
import { titleOf } from "../entity/labels";
import { useAsOf } from "../entity/viewpoint";
import { useFormat } from "../i18n/useFormat";
import { describeError } from "../ui/describeError";
import { InlineError } from "../ui/States";
import classes from "./history.module.css";
import { sentencesOf } from "./sentences";
import { useHistory } from "./useHistory";

const SHOWN = 3;

/** The last few writes, in brief. */
export function LatestChanges({ id }: { id: string }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { items, error } = useHistory(
    id,
    { until: useAsOf() },
    { first: 30, details: 1, writes: 1 },
  );
  if (error) return <InlineError>{describeError(error, t)}</InlineError>;
  return (
    <ul className={classes.latest}>
      {items?.slice(0, SHOWN).map(({ cursor, time, actor, changes: [change] }) => {
        const [sentence] = sentencesOf(change?.details ?? [], { t, language: format.language });
        const object =
          sentence?.tag ??
          sentence?.others?.map((it) => (it.parent?.id === id ? it.name : titleOf(it))).join();
        const part = change?.entityId !== id && change?.entity?.name;
        return (
          <li key={cursor}>
            <span>
              {part && <code>{part} </code>}
              {sentence?.text} {object}
            </span>
            <time dateTime={time} title={`${actor} · ${format.time(time)}`}>
              {format.ago(time)}
            </time>
          </li>
        );
      })}
    </ul>
  );
}
