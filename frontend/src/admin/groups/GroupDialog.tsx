import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import { FormDialog } from "../../ui/FormDialog";
import { RolesField } from "../fields/PeopleFields";
import { DescriptionInput, NameInput } from "../fields/TextFields";
import { useDraft, useIsTaken } from "../useDraft";
import type { Group } from "./documents";

const SaveDocument = graphql(`
  mutation SaveUserGroup($name: String!, $description: String!, $roles: [String!]!) {
    groupSave(name: $name, description: $description, roles: $roles) { userErrors { ...Mistake } }
  }
`);

const NEW_GROUP: Group = { name: "", description: "", roles: [] };

type Props = { group?: Group; taken: string[]; onClose: () => void };

export function GroupDialog({ group, taken, onClose }: Props) {
  const { t } = useTranslation("admin");
  const { draft, change, form } = useDraft(group ?? NEW_GROUP, onClose);
  const isTaken = useIsTaken(taken, draft.name) && !group;
  return (
    <FormDialog
      title={group ? t("actions.editNamed", { name: group.name }) : t("groups.add")}
      disabled={isTaken}
      {...form((saved) => send(SaveDocument, saved))}
    >
      {!group && (
        <NameInput
          description={t("groups.nameHint")}
          isTaken={isTaken}
          value={draft.name}
          onChange={(name) => change({ name })}
        />
      )}
      <DescriptionInput
        value={draft.description}
        onChange={(description) => change({ description })}
      />
      <RolesField
        description={t("groups.rolesHint")}
        value={draft.roles}
        onChange={(roles) => change({ roles })}
      />
    </FormDialog>
  );
}
