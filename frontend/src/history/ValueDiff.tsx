import { useMemo } from "react";
import { ValueView } from "../entity/values/ValueView";
import { asValues, changedValues, isBlank, isRecord } from "../entity/values/valueTypes";
import { Fact, Facts } from "../ui/Facts";
import classes from "./history.module.css";
import { wordDiff } from "./wordDiff";

const LONGEST_COMPARED = 20_000;

const isProse = (value: unknown): value is string =>
  typeof value === "string" && value.length < LONGEST_COMPARED && /[\s\p{Script=Han}]/u.test(value);

type Props = { was: unknown; is: unknown };

/** A value before and after: prose word by word, and a map by the keys that differ. */
export function ValueDiff({ was, is }: Props) {
  const stretches = useMemo(
    () => (isProse(was) && isProse(is) ? wordDiff(was, is) : undefined),
    [was, is],
  );
  if (isRecord(was) || isRecord(is)) {
    const [before, after] = [asValues(was), asValues(is)];
    return (
      <Facts>
        {Object.keys(changedValues(before, after)).map((key) => (
          <Fact key={key} label={key}>
            <ValueDiff was={before[key]} is={after[key]} />
          </Fact>
        ))}
      </Facts>
    );
  }
  if (stretches) {
    return (
      <p className={classes.words}>
        {[...stretches.entries()].map(([position, { text, change }]) => {
          const Mark = change === "added" ? "ins" : change ? "del" : "span";
          return <Mark key={position}>{text}</Mark>;
        })}
      </p>
    );
  }
  return (
    <div className={classes.pair}>
      {!isBlank(was) && (
        <del>
          <ValueView value={was} />
        </del>
      )}
      {!isBlank(is) && (
        <ins>
          <ValueView value={is} />
        </ins>
      )}
    </div>
  );
}
