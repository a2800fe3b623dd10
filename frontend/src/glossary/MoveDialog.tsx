import { Modal, Stack } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { EntityPicker } from "../entity/EntityPicker";
import { InlineError } from "../ui/States";
import { useFocusReturn } from "../ui/useFocusReturn";
import { type Entry, namesOf } from "./names";
import { useMove } from "./useMove";

type Props = { entry: Entry; from: string | undefined; onClose: () => void };

/** The keyboard's way, and a phone's, to do what dragging does. */
export function MoveDialog({ entry, from, onClose }: Props) {
  const { t } = useTranslation();
  const { move, busy, problem } = useMove({ inline: true });
  useFocusReturn();
  return (
    <Modal opened title={t("glossary.moveNamed", { name: namesOf(entry).title })} onClose={onClose}>
      <Stack gap="md">
        <EntityPicker
          label={t("glossary.findPlace")}
          placeholder={t("glossary.findPlace")}
          inline
          hideLabel
          autoFocus
          roles={["GLOSSARY", "CATEGORY"]}
          exclude={from ? [entry.id, from] : [entry.id]}
          onPick={async (to) => !busy && (await move(entry, from, to)) && onClose()}
        />
        {problem && <InlineError>{problem}</InlineError>}
      </Stack>
    </Modal>
  );
}
