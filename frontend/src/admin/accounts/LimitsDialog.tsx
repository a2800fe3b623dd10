import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { Muted } from "../../ui/Facts";
import { FormDialog } from "../../ui/FormDialog";
import { LimitInput } from "../fields/LimitInput";
import { useDraft } from "../useDraft";
import { type Account, UpdateAccountDocument } from "./documents";

const LIMITS = ["catalogLimit", "entityLimit", "requestLimit"] as const;

export function LimitsDialog({ account, onClose }: { account: Account; onClose: () => void }) {
  const { t } = useTranslation("admin");
  const initial = {
    name: account.name,
    catalogLimit: account.catalogLimit ?? 0,
    entityLimit: account.entityLimit ?? 0,
    requestLimit: account.requestLimit ?? 0,
  };
  const { draft, change, form } = useDraft(initial, onClose);
  return (
    <FormDialog
      title={t("actions.editNamed", { name: account.name })}
      {...form(({ name, ...change }) => send(UpdateAccountDocument, { name, change }))}
    >
      <Muted>{t("accounts.limitsHint")}</Muted>
      {LIMITS.map((name) => (
        <LimitInput
          key={name}
          label={t(`limits.${name}`)}
          value={draft[name]}
          onChange={(limit) => change({ [name]: limit })}
        />
      ))}
    </FormDialog>
  );
}
