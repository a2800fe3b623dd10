import { EntityLink } from "../entity/EntityLink";
import { titleOf } from "../entity/labels";
import type { PickerOptionFragment } from "../gql/graphql";
import classes from "./stewardship.module.css";

/** Heads a row with an asset and where it lies. */
export function AssetCell({ entity }: { entity: PickerOptionFragment }) {
  // A column's link already names its table.
  const above = entity.ancestors.slice(0, entity.role === "COLUMN" ? -1 : undefined);
  return (
    <th scope="row" className={classes.asset}>
      <EntityLink entity={entity} />
      <p>{above.map(titleOf).join(" / ")}</p>
    </th>
  );
}
