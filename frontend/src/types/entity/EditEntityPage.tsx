import { useNavigate, useParams } from "@tanstack/react-router";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { send } from "../../api/send";
import { Absent } from "../../browse/Subject";
import { RenameDocument } from "../../entity/edit/mutations";
import { restoringChange } from "../../entity/edit/restoringChange";
import { useChange } from "../../entity/edit/useChange";
import { kindLabel } from "../../entity/labels";
import { changedValues } from "../../entity/values/valueTypes";
import { graphql } from "../../gql";
import type { EditedEntityQuery } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { FormPage } from "../FormPage";
import { type EntityDraft, EntityFields } from "./EntityFields";
import { changedLinks, countOrphans } from "./links";
import { OnlyEditors } from "./OnlyEditors";

const EditedEntityDocument = graphql(`
  query EditedEntity($id: ID!, $language: String) {
    entity(id: $id) {
      ...EntityName
      qualifiedName
      version
      allowedActions
      maskedAttributes
      type { ...FormType }
      attributes { name json source }
      relations { name entities(first: 30) { totalCount nodes { ...EntityTitle } } }
    }
  }
`);

const SaveDocument = graphql(`
  mutation SaveEntityForm($id: ID!, $change: EntityChange!, $version: Int) {
    entityUpdate(entity: { id: $id }, change: $change, expectedVersion: $version) {
      entity { id version attributes { name json source } }
      userErrors { ...Mistake }
    }
  }
`);

type Entity = NonNullable<EditedEntityQuery["entity"]>;

export function EditEntityPage() {
  const { t } = useTranslation();
  const { id } = useParams({ from: "/shell/edit/$id" });
  const [{ data, error }, retry] = useQuery({
    query: EditedEntityDocument,
    variables: { id, language: useLanguage() },
    // A form that started from the cache would start from an old version.
    requestPolicy: "network-only",
  });
  if (data?.entity?.status !== "ACTIVE") {
    const home = { label: t("notFound.action"), link: { to: "/search" } } as const;
    return <Absent {...{ error, home }} isLoaded={Boolean(data)} onRetry={retry} />;
  }
  return (
    <OnlyEditors of={data.entity}>
      <EditEntityForm latest={data.entity} />
    </OnlyEditors>
  );
}

const draftOf = ({ attributes, relations }: Entity): EntityDraft => ({
  values: Object.fromEntries(attributes.map(({ name, json }) => [name, json])),
  links: new Map(relations.map(({ name, entities }) => [name, entities.nodes])),
});

const asText = (value: unknown) => (typeof value === "string" ? value : undefined);

function EditEntityForm({ latest }: { latest: Entity }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { run, busy, problem } = useChange({ inline: true });
  const [entity] = useState(latest);
  const [draft, setDraft] = useState(() => draftOf(entity));
  const version = useRef(entity.version);
  const { id, type } = entity;
  const start = draftOf(entity);
  const leave = () => navigate({ to: "/asset/$id", params: { id }, replace: true });

  async function write() {
    const changed = changedValues(start.values, draft.values);
    const { name, qualifiedName, ...rest } = changed;
    // Unlike a plain write, a rename carries along the qualified names of all that lies within.
    const names = { name: asText(name), qualifiedName: asText(qualifiedName) };
    const renames =
      start.values.name === entity.name &&
      Boolean(entity.qualifiedName && (names.name ?? names.qualifiedName));
    const change = {
      attributes: renames ? rest : changed,
      links: changedLinks(type.links, start.links, draft.links),
    };
    const saved = (await send(SaveDocument, { id, change, version: version.current })).entityUpdate
      .entity;
    version.current = saved?.version ?? version.current;
    if (renames) await send(RenameDocument, { id, ...names });

    return async function undo() {
      const restoring = restoringChange(entity.attributes, saved?.attributes ?? []);
      const links = changedLinks(type.links, draft.links, start.links);
      const restored = await send(SaveDocument, { id, change: { ...restoring, links } });
      // Where no source has a value to show again, reverting leaves ours.
      const left =
        restored.entityUpdate.entity?.attributes.filter(
          (it) => restoring.revert.includes(it.name) && !it.source,
        ) ?? [];
      const attributes = Object.fromEntries(left.map((it) => [it.name, null]));
      if (left.length > 0) await send(SaveDocument, { id, change: { attributes } });
      if (renames)
        await send(RenameDocument, { id, name: entity.name, qualifiedName: entity.qualifiedName });
    };
  }

  async function save() {
    const count = countOrphans(type.links, start.links, draft.links);
    const question = {
      title: t("types.entity.orphans", { count }),
      text: t("types.entity.orphansHint"),
      action: t("actions.save"),
      danger: true,
    };
    const safeguard =
      count > 0 ? { confirm: question } : { undo: (undo: () => Promise<void>) => undo() };
    const done = t("change.saved", { name: asText(draft.values.name) ?? entity.name });
    if (await run(write, { done, ...safeguard })) leave();
  }

  const unlisted = new Map(
    entity.relations.map(({ name, entities }) => [
      name,
      entities.totalCount - entities.nodes.length,
    ]),
  );
  return (
    <FormPage
      title={t("actions.editNamed", { name: entity.name })}
      note={kindLabel(entity, t)}
      action={t("actions.save")}
      {...{ busy, problem }}
      onSubmit={save}
      onCancel={leave}
    >
      <EntityFields
        {...{ type, draft, unlisted }}
        masked={entity.maskedAttributes}
        onChange={setDraft}
      />
    </FormPage>
  );
}
