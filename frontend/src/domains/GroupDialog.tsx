import { Textarea, TextInput } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { inTreeOrder, outlineOf } from "../browse/outline";
import { EntityField } from "../entity/EntityField";
import { UpdateEntityDocument } from "../entity/edit/mutations";
import { TranslationFields } from "../entity/edit/TranslationFields";
import { translationRows } from "../entity/edit/translations";
import { useChange } from "../entity/edit/useChange";
import { titleOf } from "../entity/labels";
import { useLanguage } from "../i18n/useLanguage";
import { createEntity } from "../types/entity/create";
import { FieldGroup } from "../types/FormPage";
import { FormDialog } from "../ui/FormDialog";
import {
  BLANK,
  changeBetween,
  type GroupDraft,
  type GroupKind,
  qualifiedNameOf,
} from "./groupDraft";
import { type Group, groupItem, type Organisation, positionOf } from "./groups";
import { useForms } from "./useForms";

type Props = {
  kind: GroupKind;
  organisation: Organisation;
  /** The one to change. Without it, a new one is made. */
  group?: Group;
  parent?: Group;
};

function startOf({ kind, organisation: { domains, layers }, group, parent }: Props): GroupDraft {
  if (!group) {
    const last = Math.max(0, ...layers.map((layer) => positionOf(layer) ?? 0));
    return {
      ...BLANK,
      parent: parent ? [parent] : [],
      position: kind === "layer" ? last + 1 : undefined,
    };
  }
  return {
    name: group.name,
    description: group.description ?? "",
    position: positionOf(group),
    parent: domains.filter(({ id }) => id === group.parent?.id),
    owners: group.ownersFrom ? [] : group.owners,
    translations: translationRows(group.wordings),
  };
}

export function GroupDialog(props: Props) {
  const { t } = useTranslation();
  const { kind, organisation, group } = props;
  const navigate = useNavigate();
  const { close } = useForms();
  const { run, busy, problem } = useChange({ inline: true });
  const [start] = useState(() => startOf(props));
  const [draft, setDraft] = useState(start);
  const change = (fields: Partial<GroupDraft>) => setDraft({ ...draft, ...fields });
  const name = draft.name.trim();
  const language = useLanguage();
  const isTranslated = start.translations.some((it) => it.language === language && it.name);
  const outline = outlineOf(organisation.domains.map((it) => groupItem(it, language)));
  const within = group
    ? [group.id, ...inTreeOrder(outline, group.id).map(({ item }) => item.id)]
    : [];

  async function create() {
    const input = { type: `generic_${kind}`, ...changeBetween(BLANK, draft, kind) };
    const id = await run(() => createEntity(input, t), { done: t("change.created", { name }) });
    if (id) navigate({ to: "/domains/$id", params: { id }, replace: true });
  }

  async function update({ id, qualifiedName }: Group) {
    const naming = qualifiedName === qualifiedNameOf(start.name, kind) ? kind : undefined;
    const write = (from: GroupDraft, to: GroupDraft) => () =>
      send(UpdateEntityDocument, { id, change: changeBetween(from, to, naming) });
    const options = { done: t("change.saved", { name }), undo: write(draft, start) };
    if (await run(write(start, draft), options)) close();
  }

  return (
    <FormDialog
      title={group ? t("actions.editNamed", { name: titleOf(group) }) : t(`domains.new.${kind}`)}
      action={group ? undefined : t("actions.create")}
      {...{ busy, problem }}
      disabled={!name}
      onSubmit={() => (group ? update(group) : create())}
      onClose={close}
    >
      <TextInput
        label={t("actions.name")}
        required
        data-autofocus
        value={draft.name}
        onChange={(event) => change({ name: event.currentTarget.value })}
      />
      <Textarea
        label={t("types.description")}
        autosize
        minRows={2}
        value={draft.description}
        onChange={(event) => change({ description: event.currentTarget.value })}
      />
      {kind === "domain" ? (
        <EntityField
          label={t("domains.parent")}
          roles={["DOMAIN"]}
          exclude={within}
          value={draft.parent}
          onChange={(parent) => change({ parent })}
        />
      ) : (
        <TextInput
          label={t("domains.position")}
          description={t("domains.positionHint")}
          type="number"
          value={draft.position ?? ""}
          onChange={({ currentTarget: { value } }) =>
            change({ position: value === "" ? undefined : Number(value) })
          }
        />
      )}
      <EntityField
        label={t("domains.owners")}
        roles={["TEAM", "PERSON"]}
        many
        value={draft.owners}
        onChange={(owners) => change({ owners })}
      />
      <FieldGroup title={t("domains.languages")} isFolded={!isTranslated}>
        <TranslationFields
          rows={draft.translations}
          onChange={(translations) => change({ translations })}
        />
      </FieldGroup>
    </FormDialog>
  );
}
