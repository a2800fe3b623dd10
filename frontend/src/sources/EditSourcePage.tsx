import { Button } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { useChange } from "../entity/edit/useChange";
import { graphql } from "../gql";
import { FieldGroup, FormPage } from "../types/FormPage";
import { InlineError } from "../ui/States";
import type { Source } from "./documents";
import { ConnectionFields } from "./form/ConnectionFields";
import { ProfileChoice } from "./form/ProfileChoice";
import { ScheduleFields } from "./form/ScheduleFields";
import { SchemaChoice } from "./form/SchemaChoice";
import { useSourceForm } from "./form/useSourceForm";

const UpdateDocument = graphql(`
  mutation UpdateSource($id: ID!, $source: SourceInput!) {
    sourceUpdate(id: $id, source: $source) { userErrors { ...Mistake } }
  }
`);

/** It saves without a test, so that a schedule can be changed while the database is down. */
export function EditSourcePage({ source }: { source: Source }) {
  const { t } = useTranslation("sources");
  const navigate = useNavigate();
  const form = useSourceForm(source);
  const { run, busy, problem } = useChange({ inline: true });
  const { id, name } = source;
  const leave = () => navigate({ to: "/sources/$id", params: { id }, replace: true });

  async function save() {
    const done = t("change.saved", { name });
    if (await run(() => send(UpdateDocument, { id, source: form.input }), { done })) await leave();
  }

  return (
    <FormPage
      title={t("actions.editNamed", { name })}
      action={t("actions.save")}
      busy={busy}
      problem={problem}
      onSubmit={save}
      onCancel={leave}
    >
      <ConnectionFields form={form}>
        <div>
          <Button variant="default" loading={form.isTesting} onClick={form.test}>
            {t("form.test")}
          </Button>
        </div>
        {form.testProblem && <InlineError>{form.testProblem}</InlineError>}
      </ConnectionFields>
      <SchemaChoice form={form} />
      <ProfileChoice form={form} />
      <FieldGroup title={t("schedule.title")}>
        <ScheduleFields value={form.schedule} onChange={form.setSchedule} />
      </FieldGroup>
    </FormPage>
  );
}
