import { useTranslation } from "react-i18next";
import { NewPasswordInput } from "../../access/NewPasswordInput";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import { listOf } from "../../i18n/listOf";
import { FormDialog } from "../../ui/FormDialog";
import { GroupsField, RolesField } from "../fields/PeopleFields";
import { NameInput } from "../fields/TextFields";
import { useDraft } from "../useDraft";
import { UpdateUserDocument, type User } from "./documents";

const CreateDocument = graphql(`
  mutation CreateUser($name: String!, $password: String!, $roles: [String!]!, $groups: [String!]!) {
    userCreate(name: $name, password: $password, roles: $roles, groups: $groups) {
      userErrors { ...Mistake }
    }
  }
`);

export function UserDialog({ user, onClose }: { user?: User; onClose: () => void }) {
  const { t, i18n } = useTranslation("admin");
  const { name = "", roles = ["viewer"], groups = [], providedGroups = [] } = user ?? {};
  const { draft, change, form } = useDraft({ name, password: "", roles, groups }, onClose);
  const provided = listOf(providedGroups, i18n.language);

  function write(saved: typeof draft) {
    if (!user) return send(CreateDocument, saved);
    const change = { roles: saved.roles, groups: saved.groups };
    return send(UpdateUserDocument, { id: user.id, change });
  }

  return (
    <FormDialog title={user ? t("actions.editNamed", { name }) : t("users.add")} {...form(write)}>
      {!user && (
        <>
          <NameInput value={draft.name} onChange={(name) => change({ name })} />
          <NewPasswordInput
            label={t("signIn.password")}
            value={draft.password}
            onChange={(password) => change({ password })}
          />
        </>
      )}
      <RolesField
        description={t("users.rolesHint")}
        value={draft.roles}
        onChange={(roles) => change({ roles })}
      />
      <GroupsField
        label={t("groups.title")}
        description={provided && t("users.provided", { groups: provided })}
        value={draft.groups}
        onChange={(groups) => change({ groups })}
      />
    </FormDialog>
  );
}
