import { TextInput } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { useChange } from "../entity/edit/useChange";
import { graphql } from "../gql";
import { FieldGroup, FormPage } from "../types/FormPage";
import { RunDocument } from "./documents";
import { ConnectionFields } from "./form/ConnectionFields";
import { ProfileChoice } from "./form/ProfileChoice";
import { ScheduleFields } from "./form/ScheduleFields";
import { SchemaChoice } from "./form/SchemaChoice";
import { useSourceForm } from "./form/useSourceForm";

const CreateDocument = graphql(`
  mutation CreateSource($name: String!, $source: SourceInput!) {
    sourceCreate(name: $name, source: $source) { source { id } userErrors { ...Mistake } }
  }
`);

/** The rest of the form follows from what answers, so it shows once the connection is tested. */
export function NewSourcePage() {
  const { t } = useTranslation("sources");
  const navigate = useNavigate();
  const form = useSourceForm();
  const saving = useChange({ inline: true });
  const starting = useChange();
  const [typedName, setTypedName] = useState<string>();
  const { answer } = form;
  const name = typedName ?? answer?.suggestedName ?? "";

  async function save() {
    const saved = await saving.run(() =>
      send(CreateDocument, { name: name.trim(), source: form.input }),
    );
    const id = saved?.sourceCreate.source?.id;
    if (!id) return;
    await starting.run(() => send(RunDocument, { id }));
    await navigate({ to: "/sources/$id", params: { id }, replace: true });
  }

  return (
    <FormPage
      title={t("connect")}
      note={t("form.lead")}
      action={t(answer ? "form.saveAndRun" : "form.test")}
      busy={form.isTesting || saving.busy || starting.busy}
      problem={answer ? saving.problem : form.testProblem}
      onSubmit={answer ? save : form.test}
      onCancel={() => navigate({ to: "/sources" })}
    >
      <ConnectionFields form={form} />
      {answer && (
        <>
          <SchemaChoice form={form} />
          <ProfileChoice form={form} />
          <FieldGroup title={t("form.nameAndSchedule")}>
            <TextInput
              label={t("actions.name")}
              description={t("form.nameHint")}
              required
              value={name}
              onChange={(event) => setTypedName(event.target.value)}
            />
            <ScheduleFields value={form.schedule} onChange={form.setSchedule} />
          </FieldGroup>
        </>
      )}
    </FormPage>
  );
}
