import { Link } from "@tanstack/react-router";
import type { EntityTitleFragment } from "../gql/graphql";
import classes from "./entity.module.css";
import { titleOf } from "./labels";
import { isVocabulary, type OptionalRole, roleIcon } from "./roles";

export function RoleIcon({ of, size }: { of: OptionalRole; size?: number }) {
  const Icon = roleIcon(of);
  return <Icon size={size} />;
}

export function RoleTile({ of, size }: { of: OptionalRole; size: number }) {
  return (
    <span
      className={classes.tile}
      data-vocabulary={isVocabulary(of) || undefined}
      style={{ width: size, height: size }}
    >
      <RoleIcon of={of} size={size / 2} />
    </span>
  );
}

export function EntityLink({ entity }: { entity: EntityTitleFragment }) {
  const title = titleOf(entity);
  const table = entity.role === "COLUMN" && entity.parent?.name;
  return (
    <Link
      to="/asset/$id"
      params={{ id: entity.id }}
      className={classes.link}
      title={title}
      aria-label={title}
    >
      <RoleIcon of={entity.role} size={14} />
      {table ? (
        <span className={classes.column}>
          <span>{table}</span>
          <span>.{entity.name}</span>
        </span>
      ) : (
        <span>{title}</span>
      )}
    </Link>
  );
}
