import { ActionIcon } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import { useTranslation } from "react-i18next";

export function CopyButton({ text, label }: { text: string; label: string }) {
  const { t } = useTranslation();
  const { copy, copied } = useClipboard();
  // Browsers withhold the clipboard from pages served over plain HTTP.
  if (!window.isSecureContext) return null;
  const name = copied ? t("copy.done") : label;
  return (
    <ActionIcon size={24} aria-label={name} title={name} onClick={() => copy(text)}>
      {copied ? <Check size={14} /> : <Copy size={14} />}
    </ActionIcon>
  );
}
