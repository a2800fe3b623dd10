import { Ban, Check, Lock } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { usePagedList } from "../../api/usePagedList";
import { useViewer } from "../../session/useAbilities";
import { Paged } from "../../ui/Paged";
import { Row, RowAction, Rows } from "../../ui/Rows";
import { EmptyState } from "../../ui/States";
import { ToneChip } from "../../ui/ToneChip";
import { limitNotes } from "../limits";
import { EditAction } from "../RowActions";
import { Section } from "../Section";
import { useDisabling } from "../useDisabling";
import { type Account, AccountsDocument, UpdateAccountDocument } from "./documents";
import { LimitsDialog } from "./LimitsDialog";
import { NewAccountDialog } from "./NewAccountDialog";

export function AccountsPage() {
  const { t } = useTranslation("admin");
  if (useViewer().isOperator) return <Accounts />;
  return <EmptyState icon={Lock} title={t("errors.FORBIDDEN")} text={t("accounts.forbidden")} />;
}

function Accounts() {
  const { t } = useTranslation("admin");
  const list = usePagedList(AccountsDocument, {}, (data) => data.accounts);
  const [isAdding, setIsAdding] = useState(false);
  const add = { label: t("accounts.add"), onClick: () => setIsAdding(true) };
  return (
    <Section title={t("accounts.title")} lead={t("accounts.lead")} add={add}>
      <Paged list={list}>
        {(accounts) => (
          <Rows label={t("accounts.title")}>
            {accounts.map((account) => (
              <AccountRow key={account.name} account={account} />
            ))}
          </Rows>
        )}
      </Paged>
      {isAdding && <NewAccountDialog onClose={() => setIsAdding(false)} />}
    </Section>
  );
}

function AccountRow({ account }: { account: Account }) {
  const { t } = useTranslation("admin");

  const [isEditing, setIsEditing] = useState(false);
  const { name, disabled } = account;
  const isOwn = useViewer().accountName === name;

  const toggle = useDisabling(account, t("accounts.disableHint"), (change) =>
    send(UpdateAccountDocument, { name, change }),
  );

  return (
    <Row
      name={name}
      badges={
        <>
          {isOwn && <ToneChip tone="good">{t("accounts.yours")}</ToneChip>}
          {disabled && <ToneChip tone="bad">{t("disabled")}</ToneChip>}
        </>
      }
      notes={limitNotes(account, t)}
    >
      <EditAction name={name} onClick={() => setIsEditing(true)} />
      {!isOwn && (
        <RowAction
          icon={disabled ? Check : Ban}
          label={t(disabled ? "enableNamed" : "disableNamed", { name })}
          onClick={toggle}
        />
      )}
      {isEditing && <LimitsDialog account={account} onClose={() => setIsEditing(false)} />}
    </Row>
  );
}
