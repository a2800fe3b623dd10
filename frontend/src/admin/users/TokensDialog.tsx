import { Modal } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { TokenList } from "../../access/tokens/TokenList";
import { Card } from "../../ui/Card";
import { useIsConfirming } from "../../ui/confirm";
import { useFocusReturn } from "../../ui/useFocusReturn";
import type { User } from "./documents";

export function TokensDialog({ user: { id, name }, onClose }: { user: User; onClose: () => void }) {
  const { t } = useTranslation("admin");
  const isConfirming = useIsConfirming();
  useFocusReturn();
  return (
    <Modal
      opened
      title={t("users.tokensOf", { name })}
      size={620}
      closeOnEscape={!isConfirming}
      trapFocus={!isConfirming}
      onClose={onClose}
    >
      <Card>
        <TokenList user={id} />
      </Card>
    </Modal>
  );
}
