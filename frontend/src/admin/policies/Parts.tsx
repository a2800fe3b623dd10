import { useTranslation } from "react-i18next";
import { EntityField } from "../../entity/EntityField";
import type { EntityScope } from "../../entity/EntityPicker";
import { TypeNamesField } from "../../types/define/TypeNamesField";
import { useTypes } from "../../types/useTypes";
import { describeError } from "../../ui/describeError";
import { Muted } from "../../ui/Facts";
import { InlineError } from "../../ui/States";
import classes from "../admin.module.css";
import { GroupsField, RolesField, UsersField } from "../fields/PeopleFields";
import type { People, Selection } from "./draft";

type Props<Value> = { value: Value; onChange: (value: Value) => void };

export function PeoplePart({
  part,
  value,
  onChange,
}: Props<People> & { part: "appliesTo" | "except" }) {
  const { t } = useTranslation("admin");
  const field = (list: keyof People) => ({
    value: value[list],
    onChange: (names: string[]) => onChange({ ...value, [list]: names }),
  });
  return (
    <fieldset className={classes.part}>
      <legend>{t(`policies.${part}`)}</legend>
      <Muted>{t(`policies.${part}Hint`)}</Muted>
      <div className={classes.columns}>
        <UsersField label={t("users.title")} {...field("users")} />
        <GroupsField label={t("groups.title")} {...field("groups")} />
        <RolesField {...field("roles")} />
      </div>
    </fieldset>
  );
}

const TYPE_LISTS = [
  { list: "types", category: "ENTITY" },
  { list: "classifications", category: "CLASSIFICATION" },
] as const;

const ENTITY_LISTS = [
  { list: "containers", roles: undefined },
  { list: "domains", roles: ["DOMAIN"] },
  { list: "owners", roles: ["PERSON", "TEAM"] },
  { list: "terms", roles: ["TERM"] },
] as const satisfies (EntityScope & { list: keyof Selection })[];

export function SelectionPart({ value, onChange }: Props<Selection>) {
  const { t } = useTranslation("admin");
  const { t: common } = useTranslation();
  const { types = [], error } = useTypes();
  return (
    <fieldset className={classes.part}>
      <legend>{t("policies.selection")}</legend>
      <Muted>{t("policies.selectionHint")}</Muted>
      {error && <InlineError>{describeError(error, common)}</InlineError>}
      <div className={classes.columns}>
        {TYPE_LISTS.map(({ list, category }) => (
          <TypeNamesField
            key={list}
            label={t(`policies.lists.${list}`)}
            choices={types.filter((type) => type.category === category)}
            value={value[list]}
            onChange={(names) => onChange({ ...value, [list]: names })}
          />
        ))}
        {ENTITY_LISTS.map(({ list, roles }) => (
          <EntityField
            key={list}
            label={t(`policies.lists.${list}`)}
            many
            roles={roles}
            value={value[list]}
            onChange={(entities) => onChange({ ...value, [list]: entities })}
          />
        ))}
      </div>
    </fieldset>
  );
}
