import { NativeSelect } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Info } from "lucide-react";
import { useTranslation } from "react-i18next";
import { POLICY_ACTIONS } from "../../access/actions";
import { EntityField } from "../../entity/EntityField";
import { EmptyState } from "../../ui/States";
import classes from "../admin.module.css";
import { UsersField } from "../fields/PeopleFields";
import { Section } from "../Section";
import { useEntitiesById } from "../useEntitiesById";
import { Explanation } from "./Explanation";

export function ExplainPage() {
  const { t } = useTranslation(["admin", "access"]);
  const params = useSearch({ from: "/shell/admin/explain" });
  const navigate = useNavigate({ from: "/admin/explain" });
  const { user, entity: id, action = "SEE" } = params;
  const chosen = useEntitiesById(id ? [id] : []);
  const change = (changes: typeof params) =>
    navigate({ search: (old) => ({ ...old, ...changes }), replace: true });
  return (
    <Section title={t("explain.title")} lead={t("explain.lead")}>
      <div className={classes.question}>
        <UsersField
          label={t("explain.user")}
          value={user ? [user] : []}
          onChange={(names) => change({ user: names.at(-1) })}
        />
        <NativeSelect
          label={t("explain.action")}
          data={POLICY_ACTIONS.map((value) => ({ value, label: t(`access:actionNames.${value}`) }))}
          value={action}
          onChange={(event) =>
            change({ action: POLICY_ACTIONS[event.currentTarget.selectedIndex] })
          }
        />
        <EntityField
          label={t("explain.entity")}
          value={chosen}
          onChange={([entity]) => change({ entity: entity?.id })}
        />
      </div>
      <div aria-live="polite">
        {user && id ? (
          <Explanation key={`${user} ${action} ${id}`} {...{ user, action, id }} />
        ) : (
          <EmptyState icon={Info} title={t("explain.empty")} />
        )}
      </div>
    </Section>
  );
}
