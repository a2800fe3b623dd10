import { useNavigate } from "@tanstack/react-router";
import { createContext, type ReactNode, use, useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { NameDialog } from "../entity/edit/NameDialog";
import { MoveDialog } from "./MoveDialog";
import { CreateCategoryDocument, CreateGlossaryDocument, placeOf, rename } from "./mutations";
import { type Entry, namesOf } from "./names";
import { NewTermDialog } from "./term/NewTermDialog";
import { useDelete } from "./useDelete";

type Command =
  | { kind: "newGlossary" }
  | { kind: "newCategory" | "newTerm"; into: Entry }
  | { kind: "rename" | "delete"; entry: Entry }
  /** `from` is the category that it is to leave. */
  | { kind: "move"; entry: Entry; from?: string };

const CommandContext = createContext<(command: Command) => void>(() => {});

/** Starts a change from the tree or from a page, which share their dialogs. */
export const useCommand = () => use(CommandContext);

export function Commands({ children }: { children: ReactNode }) {
  const [command, setCommand] = useState<Command>();
  const remove = useDelete();
  return (
    <CommandContext
      value={(next) => (next.kind === "delete" ? remove(next.entry) : setCommand(next))}
    >
      {children}
      {command && <CommandDialog command={command} onClose={() => setCommand(undefined)} />}
    </CommandContext>
  );
}

async function createCategory(into: Entry, name: string) {
  const { glossary } = await placeOf(into.id);
  const parent = into.role === "CATEGORY" ? into.id : undefined;
  return (await send(CreateCategoryDocument, { glossary, parent, name })).categoryCreate.category;
}

function CommandDialog({ command, onClose }: { command: Command; onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const open = (made: { id: string } | null | undefined) =>
    made && navigate({ to: "/glossary/$id", params: { id: made.id } });
  const creating = { action: t("actions.create"), onDone: open, onClose };

  switch (command.kind) {
    case "newGlossary":
      return (
        <NameDialog
          {...creating}
          title={t("glossary.newGlossary")}
          write={async (name) =>
            (await send(CreateGlossaryDocument, { name })).glossaryCreate.glossary
          }
        />
      );
    case "newCategory":
      return (
        <NameDialog
          {...creating}
          title={t("glossary.newCategoryIn", { name: namesOf(command.into).title })}
          write={(name) => createCategory(command.into, name)}
        />
      );
    case "newTerm":
      return <NewTermDialog into={command.into} onDone={open} onClose={onClose} />;
    case "move":
      return <MoveDialog entry={command.entry} from={command.from} onClose={onClose} />;
    case "rename": {
      const { entry } = command;
      const { title } = namesOf(entry);
      return (
        <NameDialog
          title={t("actions.renameNamed", { name: entry.name })}
          action={t("actions.rename")}
          hint={title === entry.name ? undefined : t("glossary.renameHint", { title })}
          initial={entry.name}
          write={(name): Promise<object> => rename(entry, name)}
          options={(name) => ({
            done: t("change.renamed", { name }),
            undo: () => rename(entry, entry.name),
          })}
          onClose={onClose}
        />
      );
    }
  }
}
