import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { graphql } from "../gql";
import type { EntityRowFragment } from "../gql/graphql";
import { type RowProps, VirtualList } from "../ui/Virtual";
import { DeletedChip, TermChips } from "./Chips";
import { Description } from "./Description";
import { DisplayName } from "./DisplayName";
import { RoleTile } from "./EntityLink";
import classes from "./EntityList.module.css";
import { kindAndPlace, namePair, ownerNames } from "./labels";
import { StateChip } from "./StateChip";
import { TagChips } from "./TagChips";
import { useAsOf } from "./viewpoint";

graphql(`
  fragment EntityRow on Entity {
    ...EntityName
    ...EntityChips
    ...EntityDescription
    displayName(language: $language)
    lifecycle { state }
    asTerm { id state }
    ownerName
    owners { id name role displayName(language: $language) }
    ancestors { id name role displayName(language: $language) }
  }
`);

export function EntityList({ entities, label }: { entities: EntityRowFragment[]; label: string }) {
  return (
    <VirtualList
      className={classes.list}
      label={label}
      items={entities}
      keyOf={({ id }) => id}
      rowHeight={84}
    >
      {(entity, row) => <EntityRow key={entity.id} entity={entity} row={row} />}
    </VirtualList>
  );
}

function EntityRow({ entity, row }: { entity: EntityRowFragment; row: RowProps }) {
  const { t } = useTranslation();
  const asOf = useAsOf();

  const owner = ownerNames(entity);
  return (
    <li {...row} className={classes.row}>
      <RoleTile of={entity.role} size={32} />
      <div className={classes.body}>
        <div className={classes.heading}>
          <Link
            to="/asset/$id"
            params={{ id: entity.id }}
            search={{ asOf }}
            className={classes.name}
            data-row-link
          >
            {namePair(entity)[0]}
          </Link>
          <DisplayName entity={entity} />
          <DeletedChip status={entity.status} />
          <StateChip state={entity.asTerm?.state ?? entity.lifecycle?.state} />
          <TermChips terms={entity.terms} />
          <TagChips tags={entity.classifications} />
        </div>
        <div className={classes.description}>
          <Description entity={entity} inline />
        </div>
        <p className={classes.note}>
          {kindAndPlace(entity, t)}
          {owner && ` · ${t("entity.ownedBy", { owner })}`}
        </p>
      </div>
    </li>
  );
}
