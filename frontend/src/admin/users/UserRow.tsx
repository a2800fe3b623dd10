import { ActionIcon, Menu } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Ban, Check, Ellipsis, Info, KeyRound, Lock } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { listOf } from "../../i18n/listOf";
import { useViewer } from "../../session/useAbilities";
import { Row } from "../../ui/Rows";
import { ToneChip } from "../../ui/ToneChip";
import { EditAction } from "../RowActions";
import { useRoleWords } from "../roles/useRoleWords";
import { useDisabling } from "../useDisabling";
import { UpdateUserDocument, type User } from "./documents";
import { ResetDialog } from "./ResetDialog";
import { TokensDialog } from "./TokensDialog";
import { UserDialog } from "./UserDialog";

export function UserRow({ user }: { user: User }) {
  const { t, i18n } = useTranslation(["admin", "access"]);
  const words = useRoleWords();

  const [dialog, setDialog] = useState<"edit" | "reset" | "tokens">();
  const close = () => setDialog(undefined);
  const { id, name, provider, disabled } = user;
  const isViewer = useViewer().id === id;
  const groups = listOf([...new Set([...user.groups, ...user.providedGroups])], i18n.language);

  const toggle = useDisabling(user, t("users.disableHint"), (change) =>
    send(UpdateUserDocument, { id, change }),
  );

  return (
    <Row
      name={name}
      badges={
        <>
          {isViewer && <ToneChip tone="good">{t("users.you")}</ToneChip>}
          {disabled && <ToneChip tone="bad">{t("disabled")}</ToneChip>}
        </>
      }
      text={words.list(user.effectiveRoles) || t("users.noRole")}
      notes={[t(`access:providers.${provider}`), groups && t("users.inGroups", { groups })]}
    >
      <EditAction name={name} onClick={() => setDialog("edit")} />
      <Menu width={220}>
        <Menu.Target>
          <ActionIcon aria-label={t("users.more", { name })}>
            <Ellipsis />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<KeyRound />} onClick={() => setDialog("tokens")}>
            {t("access:tokens.title")}
          </Menu.Item>
          <Menu.Item
            leftSection={<Info />}
            renderRoot={(props) => <Link {...props} to="/admin/explain" search={{ user: name }} />}
          >
            {t("explain.title")}
          </Menu.Item>
          {provider === "LOCAL" && !isViewer && (
            <Menu.Item leftSection={<Lock />} onClick={() => setDialog("reset")}>
              {t("users.reset")}
            </Menu.Item>
          )}
          {!isViewer && (
            <Menu.Item leftSection={disabled ? <Check /> : <Ban />} onClick={toggle}>
              {t(disabled ? "enable" : "disable")}
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {dialog === "edit" && <UserDialog user={user} onClose={close} />}
      {dialog === "reset" && <ResetDialog user={user} onClose={close} />}
      {dialog === "tokens" && <TokensDialog user={user} onClose={close} />}
    </Row>
  );
}
