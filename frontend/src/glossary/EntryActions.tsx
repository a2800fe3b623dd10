import { Button, Menu } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import {
  FolderInput,
  FolderPlus,
  History,
  Languages,
  Pencil,
  Plus,
  TextCursorInput,
  Trash2,
} from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { TranslationsDialog } from "../entity/edit/TranslationsDialog";
import { MoreMenu } from "../entity/MoreMenu";
import { useEditable } from "../entity/viewpoint";
import { SheetMenu } from "../imports/SheetMenu";
import { useCommand } from "./commands";
import type { FullEntry } from "./entryQuery";
import { namesOf } from "./names";

const EditTermDialog = lazy(() => import("./term/EditTermDialog"));

export function EntryActions({ entry, showsHistory }: { entry: FullEntry; showsHistory: boolean }) {
  const { t } = useTranslation();
  const editable = useEditable();
  const command = useCommand();
  const navigate = useNavigate({ from: "/glossary/$id" });
  const [dialog, setDialog] = useState<"translations" | "edit">();
  const close = () => setDialog(undefined);
  const { id, qualifiedName, asTerm: term, asGlossary } = entry;
  const into =
    editable && qualifiedName ? { name: namesOf(entry).title, qualifiedName } : undefined;

  return (
    <>
      <Button
        variant={showsHistory ? "light" : "default"}
        leftSection={<History />}
        aria-pressed={showsHistory}
        onClick={() =>
          navigate({ search: ({ q }) => ({ q, tab: showsHistory ? undefined : "history" }) })
        }
      >
        {t("history.title")}
      </Button>
      {asGlossary && <SheetMenu id={id} label={t("glossary.sheet")} into={into} />}
      {editable && term && (
        <Button variant="default" leftSection={<Pencil />} onClick={() => setDialog("edit")}>
          {t("actions.edit")}
        </Button>
      )}
      {editable && !term && (
        <Button leftSection={<Plus />} onClick={() => command({ kind: "newTerm", into: entry })}>
          {t("glossary.newTerm")}
        </Button>
      )}
      <MoreMenu entity={entry}>
        {editable && (
          <>
            {!term && (
              <Menu.Item
                leftSection={<FolderPlus />}
                onClick={() => command({ kind: "newCategory", into: entry })}
              >
                {t("glossary.newCategory")}
              </Menu.Item>
            )}
            <Menu.Item
              leftSection={<TextCursorInput />}
              onClick={() => command({ kind: "rename", entry })}
            >
              {t("actions.rename")}
            </Menu.Item>
            <Menu.Item leftSection={<Languages />} onClick={() => setDialog("translations")}>
              {t("edits.translations.title")}
            </Menu.Item>
            {!asGlossary && (
              <Menu.Item
                leftSection={<FolderInput />}
                onClick={() => command({ kind: "move", entry, from: term?.categories[0]?.id })}
              >
                {t("glossary.move")}
              </Menu.Item>
            )}
            <Menu.Item
              color="var(--danger)"
              leftSection={<Trash2 />}
              onClick={() => command({ kind: "delete", entry })}
            >
              {t("actions.delete")}
            </Menu.Item>
          </>
        )}
      </MoreMenu>
      {dialog === "translations" && <TranslationsDialog entity={entry} onClose={close} />}
      {dialog === "edit" && term && (
        <Suspense>
          <EditTermDialog entry={entry} term={term} onClose={close} />
        </Suspense>
      )}
    </>
  );
}
