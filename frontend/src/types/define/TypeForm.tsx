import { Textarea, TextInput } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useChange } from "../../entity/edit/useChange";
import { typeLink } from "../categories";
import { FieldGroup, FormPage } from "../FormPage";
import { familyOf } from "../hierarchy";
import { useTypes } from "../useTypes";
import { AttributeRows } from "./AttributeRows";
import { type Draft, inherits } from "./draft";
import { ElementRows } from "./ElementRows";
import { PresentationFields } from "./PresentationFields";
import { RelationshipFields } from "./RelationshipFields";
import { TypeNamesField } from "./TypeNamesField";
import { createType, hasChangedSince, updateType } from "./writes";

type Props = { start: Draft; isStored?: boolean; onCancel: () => void };

/** Defines or changes a type of any category. */
export function TypeForm({ isStored = false, onCancel, ...props }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { run, busy, problem } = useChange({ inline: true });
  const { types = [] } = useTypes();
  const [start] = useState(props.start);
  const [draft, setDraft] = useState(start);
  const change = (fields: Partial<Draft>) => setDraft({ ...draft, ...fields });
  const { category, relationship } = draft;
  const name = draft.name.trim();
  const words = category === "CLASSIFICATION" ? "classifications" : "types";
  const heirs = familyOf(start.name, types);
  const entityTypes = types.filter((type) => type.category === "ENTITY");

  async function update() {
    // If it cannot be read, the write will fail too, and say why.
    const isStale = await hasChangedSince(start).catch(() => false);
    const question = {
      title: t("types.conflict"),
      text: t("types.conflictHint"),
      action: t("types.overwrite"),
      danger: true,
    };
    return run(() => updateType(draft), {
      done: t("change.saved", { name }),
      undo: () => updateType(start),
      confirm: isStale ? question : undefined,
    });
  }

  async function save() {
    const create = () => run(() => createType(draft), { done: t("change.created", { name }) });
    if (await (isStored ? update() : create()))
      navigate({ ...typeLink(name, category), replace: true });
  }

  return (
    <FormPage
      title={isStored ? t("actions.editNamed", { name }) : t(`types.categories.${category}.new`)}
      note={t(`types.categories.${category}.about`)}
      action={t(isStored ? "actions.save" : "actions.create")}
      {...{ busy, problem, onCancel }}
      onSubmit={save}
    >
      <FieldGroup>
        {!isStored && (
          <TextInput
            label={t("actions.name")}
            description={t("types.nameHint")}
            required
            autoFocus
            maxLength={255}
            value={draft.name}
            onChange={(event) => change({ name: event.currentTarget.value })}
          />
        )}
        <Textarea
          label={t("types.description")}
          autosize
          minRows={2}
          value={draft.description}
          onChange={(event) => change({ description: event.currentTarget.value })}
        />
        {inherits(category) && (
          <TypeNamesField
            label={t(`${words}.superTypes`)}
            description={t(`${words}.superTypesHint`)}
            choices={types.filter((type) => type.category === category && !heirs.has(type.name))}
            value={draft.superTypes}
            onChange={(superTypes) => change({ superTypes })}
          />
        )}
        {category === "CLASSIFICATION" && (
          <TypeNamesField
            label={t("types.entityTypes")}
            description={t("types.entityTypesHint")}
            choices={entityTypes}
            value={draft.entityTypes}
            onChange={(entityTypes) => change({ entityTypes })}
          />
        )}
      </FieldGroup>
      {relationship && (
        <RelationshipFields
          choices={entityTypes}
          value={relationship}
          onChange={(relationship) => change({ relationship })}
        />
      )}
      {category === "ENUM" ? (
        <ElementRows rows={draft.elements} onChange={(elements) => change({ elements })} />
      ) : (
        <AttributeRows
          {...{ category, types }}
          rows={draft.attributes}
          onChange={(attributes) => change({ attributes })}
        />
      )}
      <FieldGroup title={t("types.advanced")} isFolded>
        {category === "ENTITY" && (
          <PresentationFields
            value={draft.presentation}
            onChange={(presentation) => change({ presentation })}
          />
        )}
        <TextInput
          label={t("types.service")}
          description={t("types.serviceHint")}
          value={draft.service}
          onChange={(event) => change({ service: event.currentTarget.value })}
        />
      </FieldGroup>
    </FormPage>
  );
}
