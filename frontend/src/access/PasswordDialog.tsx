import { TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { goToSignIn } from "../address/signIn";
import { send } from "../api/send";
import { graphql } from "../gql";
import { describeError } from "../ui/describeError";
import { Muted } from "../ui/Facts";
import { FormDialog } from "../ui/FormDialog";
import { NewPasswordInput } from "./NewPasswordInput";

const ChangeDocument = graphql(`
  mutation ChangePassword($current: String!, $password: String!) {
    passwordChange(currentPassword: $current, password: $password) { userErrors { ...Mistake } }
  }
`);

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation("access");
  const { t: common } = useTranslation();
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const [repeated, setRepeated] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  // Not through `useChange`, which would read the page again with the session that this ends.
  function change() {
    if (repeated !== password) return setProblem(t("password.differs"));
    setBusy(true);
    setProblem(undefined);
    send(ChangeDocument, { current, password }).then(goToSignIn, (error) => {
      setProblem(describeError(error, common));
      setBusy(false);
    });
  }

  return (
    <FormDialog
      title={t("password.change")}
      action={t("password.change")}
      {...{ busy, problem, onClose }}
      onSubmit={change}
    >
      <Muted>{t("password.consequence")}</Muted>
      <TextInput
        type="password"
        autoComplete="current-password"
        required
        data-autofocus
        label={t("password.current")}
        value={current}
        onChange={(event) => setCurrent(event.currentTarget.value)}
      />
      <NewPasswordInput label={t("password.new")} value={password} onChange={setPassword} />
      <TextInput
        type="password"
        autoComplete="new-password"
        required
        label={t("password.repeated")}
        value={repeated}
        onChange={(event) => setRepeated(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
