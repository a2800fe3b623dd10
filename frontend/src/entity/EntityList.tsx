import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { graphql } from "../gql";
import type { EntityRowFragment } from "../gql/graphql";
import { Markdown } from "../ui/Markdown";
import { DeletedChip, TagChips, TermChips } from "./Chips";
import { DisplayName } from "./DisplayName";
import { RoleTile } from "./EntityLink";
import classes from "./EntityList.module.css";
import { kindLabel } from "./labels";

graphql(`
  fragment EntityRow on Entity {
    ...EntityName
    ...EntityChips
    displayName: value(name: "displayName")
    description
    ownerName
    owners { id name }
    ancestors { id name }
  }
`);

export function EntityList({ entities, label }: { entities: EntityRowFragment[]; label: string }) {
  return (
    <ul className={classes.list} aria-label={label}>
      {entities.map((entity) => (
        <EntityRow key={entity.id} entity={entity} />
      ))}
    </ul>
  );
}

function EntityRow({ entity }: { entity: EntityRowFragment }) {
  const { t } = useTranslation();
  const kind = kindLabel(entity, t);
  const place = entity.ancestors.map(({ name }) => name).join(" / ");
  const owner = entity.owners.map(({ name }) => name).join(", ") || entity.ownerName;
  return (
    <li className={classes.row}>
      <RoleTile of={entity.role} size={32} />
      <div className={classes.body}>
        <div className={classes.heading}>
          <Link to="/asset/$id" params={{ id: entity.id }} className={classes.name} data-row-link>
            {entity.name}
          </Link>
          <DisplayName entity={entity} />
          <DeletedChip status={entity.status} />
          <TermChips terms={entity.terms} />
          <TagChips tags={entity.classifications} />
        </div>
        {entity.description && (
          <div className={classes.description}>
            <Markdown text={entity.description} inline />
          </div>
        )}
        <p className={classes.note}>
          {place ? t("entity.kindIn", { kind, place }) : kind}
          {owner && ` · ${t("entity.ownedBy", { owner })}`}
        </p>
      </div>
    </li>
  );
}
