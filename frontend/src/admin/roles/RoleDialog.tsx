import { useTranslation } from "react-i18next";
import { ActionsField } from "../../access/ActionsField";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import { FormDialog } from "../../ui/FormDialog";
import { DescriptionInput, NameInput } from "../fields/TextFields";
import { useDraft, useIsTaken } from "../useDraft";
import type { Role } from "./documents";

const SaveDocument = graphql(`
  mutation SaveRole($name: String!, $description: String!, $actions: [Action!]!) {
    roleSave(name: $name, description: $description, actions: $actions) { userErrors { ...Mistake } }
  }
`);

const NEW_ROLE: Role = { name: "", description: "", actions: ["SEE"], isBuiltIn: false };

type Props = { role?: Role; taken: string[]; onClose: () => void };

export function RoleDialog({ role, taken, onClose }: Props) {
  const { t } = useTranslation("admin");
  const { draft, change, form } = useDraft(role ?? NEW_ROLE, onClose);
  const isTaken = useIsTaken(taken, draft.name) && !role;
  return (
    <FormDialog
      title={role ? t("actions.editNamed", { name: role.name }) : t("userRoles.add")}
      size={620}
      disabled={isTaken || draft.actions.length === 0}
      {...form((saved) => send(SaveDocument, saved))}
    >
      {!role && (
        <NameInput isTaken={isTaken} value={draft.name} onChange={(name) => change({ name })} />
      )}
      <DescriptionInput
        value={draft.description}
        onChange={(description) => change({ description })}
      />
      <ActionsField
        label={t("userRoles.actions")}
        value={draft.actions}
        onChange={(actions) => change({ actions })}
      />
    </FormDialog>
  );
}
