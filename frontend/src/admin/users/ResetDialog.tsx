import { useTranslation } from "react-i18next";
import { NewPasswordInput } from "../../access/NewPasswordInput";
import { send } from "../../api/send";
import { Muted } from "../../ui/Facts";
import { FormDialog } from "../../ui/FormDialog";
import { useDraft } from "../useDraft";
import { UpdateUserDocument, type User } from "./documents";

export function ResetDialog({ user: { id, name }, onClose }: { user: User; onClose: () => void }) {
  const { t } = useTranslation(["admin", "access"]);
  const { draft, change, form } = useDraft({ name, password: "" }, onClose);
  return (
    <FormDialog
      title={t("users.resetFor", { name })}
      {...form(({ password }) => send(UpdateUserDocument, { id, change: { password } }))}
    >
      <Muted>{t("users.resetHint")}</Muted>
      <NewPasswordInput
        autoFocus
        label={t("access:password.new")}
        value={draft.password}
        onChange={(password) => change({ password })}
      />
    </FormDialog>
  );
}
