import { EntityLink } from "../entity/EntityLink";
import { placeOf } from "../entity/labels";
import type { PickerOptionFragment } from "../gql/graphql";
import classes from "./stewardship.module.css";

/** Heads a row with an asset and where it lies. */
export function AssetCell({ entity }: { entity: PickerOptionFragment }) {
  return (
    <th scope="row" className={classes.asset}>
      <EntityLink entity={entity} />
      <p>{placeOf(entity)}</p>
    </th>
  );
}
