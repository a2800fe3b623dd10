import { Button, Modal, Stack } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useFocusReturn } from "../ui/useFocusReturn";
import { ImportFlow } from "./ImportFlow";
import type { Destination } from "./upload";

type Props = { into?: Destination; onClose: () => void };

/** Brings a sheet in without leaving the page that it is for. */
export default function ImportDialog({ into, onClose }: Props) {
  const { t } = useTranslation("imports");
  const [id, onChange] = useState<string>();
  useFocusReturn();
  return (
    <Modal
      opened
      size={880}
      title={into ? t("sheetInto", { name: into.name }) : t("imports.sheet")}
      closeOnClickOutside={false}
      onClose={onClose}
    >
      <Stack gap="md">
        <ImportFlow
          run={{ id, onChange }}
          into={into?.qualifiedName}
          sheetsOnly
          nextStep={<Button onClick={onClose}>{t("imports.finish")}</Button>}
        />
      </Stack>
    </Modal>
  );
}
