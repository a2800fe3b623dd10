import { ActionIcon } from "@mantine/core";
import { X } from "lucide-react";
import { useTranslation } from "react-i18next";

export function RemoveButton({ name, onClick }: { name: string; onClick: () => void }) {
  const label = useTranslation().t("actions.removeNamed", { name });
  return (
    <ActionIcon size={24} aria-label={label} title={label} onClick={onClick}>
      <X size={14} />
    </ActionIcon>
  );
}
