import { ActionIcon, Button, VisuallyHidden } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Pencil, Timer, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { EntityLink, RoleIcon } from "../entity/EntityLink";
import { useChange } from "../entity/edit/useChange";
import { titleOf } from "../entity/labels";
import { useAbilities } from "../session/useAbilities";
import { CardFooter } from "../ui/Card";
import { Muted } from "../ui/Facts";
import tables from "../ui/table.module.css";
import classes from "./domains.module.css";
import type { Rule } from "./groups";
import { createRule, deleteRule } from "./rules";
import { useForms } from "./useForms";

const PAGE = 100;

export function RuleTable({ rules }: { rules: Rule[] }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <table className={`${tables.table} ${classes.rules}`} aria-label={t("domains.rules.title")}>
        <thead>
          <tr>
            <th scope="col">{t("domains.rules.pattern")}</th>
            <th scope="col" data-secondary>
              {t("domains.rules.roles")}
            </th>
            <th scope="col">{t("domains.rules.gives")}</th>
            <th scope="col" data-number data-secondary>
              {t("domains.rules.priority")}
            </th>
            <th scope="col">
              <VisuallyHidden>{t("actions.more")}</VisuallyHidden>
            </th>
          </tr>
        </thead>
        <tbody>
          {rules.slice(0, shown).map((rule) => (
            <Row key={rule.id} rule={rule} />
          ))}
        </tbody>
      </table>
      {rules.length > shown && (
        <CardFooter>
          {t("paging.shown", { shown, total: rules.length })}
          <Button variant="default" onClick={() => setShown(shown + PAGE)}>
            {t("paging.more")}
          </Button>
        </CardFooter>
      )}
    </>
  );
}

function Row({ rule }: { rule: Rule }) {
  const { t } = useTranslation();
  const { canEdit } = useAbilities();
  const { open } = useForms();
  const { run } = useChange();
  const { id, pattern: name, roles, domain, layer, owners } = rule;
  const labels = {
    edit: t("actions.editNamed", { name }),
    remove: t("actions.deleteNamed", { name }),
  };

  const remove = () =>
    run((dryRun) => deleteRule(id, dryRun), {
      done: t("change.deleted", { name }),
      undo: () => createRule(rule),
      confirm: {
        title: t("change.askToDelete", { name }),
        text: t("domains.rules.deleteHint"),
        action: t("actions.delete"),
        danger: true,
        effect: ({ outcome }) => outcome.effect,
      },
    });

  return (
    <tr>
      <th scope="row">
        <code>{name}</code> {rule.onQualifiedName && <Muted>{t("domains.rules.ofFullName")}</Muted>}
      </th>
      <td data-secondary>{roles.map((role) => t(`roles.${role}`)).join(" · ")}</td>
      <td>
        <div className={classes.gifts}>
          {[domain, layer].map(
            (group) =>
              group && (
                <Link key={group.id} to="/domains/$id" params={{ id: group.id }}>
                  <RoleIcon of={group.role} size={14} />
                  {titleOf(group)}
                </Link>
              ),
          )}
          {owners.map((owner) => (
            <EntityLink key={owner.id} entity={owner} />
          ))}
          {rule.staging && (
            <span>
              <Timer size={14} />
              {t("domains.rules.staging")}
            </span>
          )}
        </div>
      </td>
      <td data-number data-secondary>
        {rule.priority}
      </td>
      <td className={classes.actions}>
        {canEdit && (
          <div>
            <ActionIcon
              size={28}
              aria-label={labels.edit}
              title={labels.edit}
              onClick={() => open({ rule: id })}
            >
              <Pencil size={14} />
            </ActionIcon>
            <ActionIcon size={28} aria-label={labels.remove} title={labels.remove} onClick={remove}>
              <Trash2 size={14} />
            </ActionIcon>
          </div>
        )}
      </td>
    </tr>
  );
}
