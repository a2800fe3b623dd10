import classes from "./entity.module.css";
import { namePair, type Titled } from "./labels";

/** An entity's second name. Search matches it, so a hit would look wrong without it. */
export function DisplayName({ entity }: { entity: Titled }) {
  const [, second] = namePair(entity);
  if (!second) return null;
  return (
    <span className={classes.displayName} title={second}>
      {second}
    </span>
  );
}
