import classes from "./entity.module.css";

type Props = { entity: { name: string; displayName?: string | null } };

/** What people call an entity. Search matches it, so a hit would look wrong without it. */
export function DisplayName({ entity: { name, displayName } }: Props) {
  if (!displayName || displayName === name) return null;
  return (
    <span className={classes.displayName} title={displayName}>
      {displayName}
    </span>
  );
}
