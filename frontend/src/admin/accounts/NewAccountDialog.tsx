import { TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { NewPasswordInput } from "../../access/NewPasswordInput";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import { FormDialog } from "../../ui/FormDialog";
import { NameInput } from "../fields/TextFields";
import { useDraft } from "../useDraft";

const CreateDocument = graphql(`
  mutation CreateAccount($name: String!, $user: String!, $password: String!) {
    accountCreate(name: $name, administrator: { name: $user, password: $password }) {
      userErrors { ...Mistake }
    }
  }
`);

export function NewAccountDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation("admin");
  const { draft, change, form } = useDraft({ name: "", user: "", password: "" }, onClose);
  return (
    <FormDialog
      title={t("accounts.add")}
      {...form((saved) => send(CreateDocument, { ...saved, user: saved.user.trim() }))}
    >
      <NameInput value={draft.name} onChange={(name) => change({ name })} />
      <TextInput
        required
        autoComplete="off"
        label={t("accounts.administrator")}
        description={t("accounts.administratorHint")}
        value={draft.user}
        onChange={(event) => change({ user: event.currentTarget.value })}
      />
      <NewPasswordInput
        label={t("signIn.password")}
        value={draft.password}
        onChange={(password) => change({ password })}
      />
    </FormDialog>
  );
}
