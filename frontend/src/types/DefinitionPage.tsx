import { Button } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { GitBranchPlus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { Absent, type Crumb, EditAndDelete, Prose, Subject } from "../browse/Subject";
import { useChange } from "../entity/edit/useChange";
import { useLanguage } from "../i18n/useLanguage";
import { useAbilities } from "../session/useAbilities";
import { Muted } from "../ui/Facts";
import { Markdown } from "../ui/Markdown";
import { Page } from "../ui/Page";
import { typeIcon, typeLink } from "./categories";
import { DefinitionFacts } from "./DefinitionFacts";
import { DefinitionTables } from "./DefinitionTables";
import { blankDraft, draftOf, inherits } from "./define/draft";
import { TypeForm } from "./define/TypeForm";
import { createType, deleteType } from "./define/writes";
import { type Definition, TypeDetailDocument } from "./definition";
import { typeDescription } from "./descriptions";
import { trailTo } from "./hierarchy";
import { useTypes } from "./useTypes";

type Form = "edit" | "subtype" | undefined;

type Props = {
  name: string;
  home: Crumb;
  form: Form;
  onForm: (form: Form) => void;
  action: (type: Definition) => ReactNode;
  /** What uses the type. */
  children: (type: Definition) => ReactNode;
};

/** What the page of a type and the page of a tag share: the definition, and ways to change it. */
export function DefinitionPage({ name, home, form, onForm, action, children }: Props) {
  const { t } = useTranslation();
  const language = useLanguage();
  const navigate = useNavigate();
  const { canManageTypes } = useAbilities();
  const { run, busy } = useChange();
  const [{ data, error, stale }, retry] = useQuery({
    query: TypeDetailDocument,
    variables: { name },
  });
  const { types = [] } = useTypes();
  const type = data?.type;
  if (!type) return <Absent {...{ error, home }} isLoaded={data && !stale} onRetry={retry} />;

  const { category, isBuiltIn, entityCount } = type;
  if (form && canManageTypes) {
    const start = form === "edit" ? draftOf(type) : blankDraft(category, name);
    return (
      <TypeForm
        key={form}
        start={start}
        isStored={form === "edit"}
        onCancel={() => onForm(undefined)}
      />
    );
  }

  const remove = async () => {
    const deleted = await run(() => deleteType(name), {
      done: t("change.deleted", { name }),
      undo: () => createType(draftOf(type)),
      confirm: {
        title: t("change.askToDelete", { name }),
        text: entityCount ? t("types.stillUsed") : t("types.deleteHint"),
        action: t("actions.delete"),
        danger: true,
      },
    });
    if (deleted) navigate(home.link);
  };
  const description = typeDescription(type, language);
  const above = trailTo(name, types).map((it) => ({ label: it, link: typeLink(it, category) }));
  const note = [t(`types.categories.${category}.name`), isBuiltIn && t("types.builtIn")];

  return (
    <Page>
      <Subject
        trail={[home, ...above]}
        icon={typeIcon(type)}
        isTag={category === "CLASSIFICATION"}
        title={name}
        note={note.filter(Boolean).join(" · ")}
      >
        {action(type)}
        {canManageTypes && inherits(category) && (
          <Button
            variant="default"
            leftSection={<GitBranchPlus />}
            onClick={() => onForm("subtype")}
          >
            {t(category === "ENTITY" ? "types.newSubtype" : "classifications.newSubtag")}
          </Button>
        )}
        {canManageTypes && (
          <EditAndDelete
            {...{ name, busy }}
            onEdit={() => onForm("edit")}
            onDelete={isBuiltIn ? undefined : remove}
          />
        )}
      </Subject>
      <Prose>
        {description ? <Markdown text={description} /> : <Muted>{t("entity.noDescription")}</Muted>}
      </Prose>
      <DefinitionFacts type={type} />
      <DefinitionTables type={type} />
      {children(type)}
    </Page>
  );
}
