import { useNavigate, useParams } from "@tanstack/react-router";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { Absent } from "../../browse/Subject";
import { useChange } from "../../entity/edit/useChange";
import { typeLabel } from "../../entity/labels";
import { changedValues } from "../../entity/values/valueTypes";
import { graphql } from "../../gql";
import type { FormTypeFragment } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { typeLink } from "../categories";
import { typeDescription } from "../descriptions";
import { FormPage } from "../FormPage";
import { createEntity } from "./create";
import { type EntityDraft, EntityFields } from "./EntityFields";
import { changedLinks } from "./links";
import { OnlyEditors } from "./OnlyEditors";

const FormTypeDocument = graphql(`
  query NewEntityType($name: String!) { type(name: $name) { ...FormType } }
`);

export function NewEntityPage() {
  const { t } = useTranslation();
  const { name } = useParams({ from: "/shell/types/$name/new" });
  const [{ data, error }, retry] = useQuery({ query: FormTypeDocument, variables: { name } });
  if (data?.type?.category !== "ENTITY") {
    const home = { label: t("types.title"), link: { to: "/types" } } as const;
    return <Absent {...{ error, home }} isLoaded={Boolean(data)} onRetry={retry} />;
  }
  return (
    <OnlyEditors>
      <NewEntityForm type={data.type} />
    </OnlyEditors>
  );
}

function NewEntityForm({ type }: { type: FormTypeFragment }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { run, busy, problem } = useChange({ inline: true });
  const [draft, setDraft] = useState<EntityDraft>({ values: {}, links: new Map() });
  const kind = typeLabel(type.name, t);
  const language = useLanguage();

  /** The qualified name goes with the name, until someone gives it its own. */
  function change({ values, links }: EntityDraft) {
    const { name, qualifiedName } = draft.values;
    const follows =
      values.name !== name &&
      (qualifiedName ?? "") === (name ?? "") &&
      type.allAttributes.some((it) => it.name === "qualifiedName");
    setDraft({ links, values: follows ? { ...values, qualifiedName: values.name } : values });
  }

  async function create() {
    const attributes = changedValues({}, draft.values);
    const links = changedLinks(type.links, new Map(), draft.links);
    const id = await run(() => createEntity({ type: type.name, attributes, links }, t), {
      done: t("change.created", { name: String(attributes.name ?? kind) }),
    });
    if (id) navigate({ to: "/asset/$id", params: { id }, replace: true });
  }

  return (
    <FormPage
      title={t("types.entity.new", { kind })}
      note={typeDescription(type, language)}
      action={t("actions.create")}
      {...{ busy, problem }}
      onSubmit={create}
      onCancel={() => navigate(typeLink(type.name))}
    >
      <EntityFields type={type} draft={draft} onChange={change} />
    </FormPage>
  );
}
