import { Checkbox, Group, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { EntityField } from "../entity/EntityField";
import type { PickedEntity } from "../entity/EntityPicker";
import { useChange } from "../entity/edit/useChange";
import { isRole } from "../entity/roles";
import type { EntityRole } from "../gql/graphql";
import { FormDialog } from "../ui/FormDialog";
import classes from "./domains.module.css";
import type { Rule } from "./groups";
import { RulePreview } from "./RulePreview";
import { createRule, deleteRule, type RuleDraft, updateRule } from "./rules";
import { useForms } from "./useForms";

/** Columns and the catalog's own things cannot be ruled. */
const RULED: EntityRole[] = [
  "TABLE",
  "SCHEMA",
  "DATABASE",
  "SYSTEM",
  "TOPIC",
  "FILE",
  "JOB",
  "DASHBOARD",
  "CHART",
  "ML_MODEL",
];

const blankRule = (giving: PickedEntity | undefined): RuleDraft => ({
  pattern: "",
  onQualifiedName: false,
  roles: ["TABLE"],
  priority: 0,
  staging: false,
  domain: giving?.role === "DOMAIN" ? giving : null,
  layer: giving?.role === "LAYER" ? giving : null,
  owners: [],
});

type Props = {
  rule: Rule | undefined;
  /** The domain or layer that a new rule starts out giving. */
  giving: PickedEntity | undefined;
};

export function RuleDialog({ rule, giving }: Props) {
  const { t } = useTranslation();
  const { close } = useForms();
  const { run, busy, problem } = useChange({ inline: true });
  const [start] = useState(rule);
  const [draft, setDraft] = useState<RuleDraft>(rule ?? blankRule(giving));
  const change = (fields: Partial<RuleDraft>) => setDraft({ ...draft, ...fields });
  const { pattern, roles, domain, layer, owners, staging } = draft;
  const givesAnything = Boolean(domain ?? layer) || owners.length > 0 || staging;

  async function save() {
    const saved = await run(
      (dryRun) => (start ? updateRule(start.id, draft, dryRun) : createRule(draft, dryRun)),
      {
        done: t("change.saved", { name: pattern }),
        undo: ({ outcome }) =>
          start ? updateRule(start.id, start) : deleteRule(outcome.nameRule?.id ?? ""),
        confirm: {
          title: t("domains.rules.question"),
          action: t("domains.rules.apply"),
          effect: ({ outcome }) => outcome.effect,
          above: 1,
        },
      },
    );
    if (saved) close();
  }

  return (
    <FormDialog
      title={start ? t("actions.editNamed", { name: start.pattern }) : t("domains.rules.new")}
      size={840}
      {...{ busy, problem }}
      disabled={!pattern.trim() || roles.length === 0 || !givesAnything}
      onSubmit={save}
      onClose={close}
    >
      <div className={classes.ruleForm}>
        <Stack gap="md">
          <TextInput
            label={t("domains.rules.pattern")}
            description={t("domains.rules.patternHint")}
            placeholder="ods_*"
            required
            data-autofocus
            value={pattern}
            onChange={(event) => change({ pattern: event.currentTarget.value })}
          />
          <Checkbox
            label={t("domains.rules.onQualifiedName")}
            checked={draft.onQualifiedName}
            onChange={(event) => change({ onQualifiedName: event.currentTarget.checked })}
          />
          <Checkbox.Group
            label={t("domains.rules.roles")}
            value={roles}
            onChange={(chosen) => change({ roles: chosen.filter(isRole) })}
          >
            <Group gap="md" mt="xs">
              {RULED.map((role) => (
                <Checkbox key={role} value={role} label={t(`roles.${role}`)} />
              ))}
            </Group>
          </Checkbox.Group>
          <RulePreview rule={draft} />
        </Stack>
        <Stack gap="md">
          <EntityField
            label={t("domains.rules.givesDomain")}
            roles={["DOMAIN"]}
            value={domain ? [domain] : []}
            onChange={([domain = null]) => change({ domain })}
          />
          <EntityField
            label={t("domains.rules.givesLayer")}
            roles={["LAYER"]}
            value={layer ? [layer] : []}
            onChange={([layer = null]) => change({ layer })}
          />
          <EntityField
            label={t("domains.rules.givesOwners")}
            roles={["TEAM", "PERSON"]}
            many
            value={owners}
            onChange={(owners) => change({ owners })}
          />
          <Checkbox
            label={t("domains.rules.staging")}
            description={t("domains.rules.stagingHint")}
            checked={staging}
            onChange={(event) => change({ staging: event.currentTarget.checked })}
          />
          <TextInput
            label={t("domains.rules.priority")}
            description={t("domains.rules.priorityHint")}
            type="number"
            defaultValue={draft.priority}
            onChange={(event) => change({ priority: Number(event.currentTarget.value) })}
          />
        </Stack>
      </div>
    </FormDialog>
  );
}
