import { Button, SegmentedControl, Stack } from "@mantine/core";
import { Eraser } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { EntityPicker } from "../../entity/EntityPicker";
import { TagTypePicker } from "../../entity/edit/TagTypePicker";
import type { Targets } from "../../entity/edit/targets";
import { useEdits } from "../../entity/edit/useEdits";
import { useAbilities } from "../../session/useAbilities";
import { PopoverButton } from "../../ui/PopoverButton";
import { useUntagging } from "./useUntagging";

const KINDS = ["tag", "term", "owner"] as const;

/** Takes a tag, a term or an owner off many entities. */
export function RemovalPicker({ targets }: { targets: Targets }) {
  const { t } = useTranslation();
  const { removeTerm, removeOwner } = useEdits(targets);
  const untag = useUntagging(targets);
  const { canEdit, canTag } = useAbilities();
  const kinds = KINDS.filter((it) => (it === "owner" ? canEdit : canTag));
  const [kind, setKind] = useState(kinds[0]);

  const button = (
    <Button variant="default" leftSection={<Eraser />}>
      {t("search.bulk.remove")}
    </Button>
  );
  return (
    <PopoverButton button={button} position="bottom-end">
      {(close) => (
        <Stack gap="sm">
          <SegmentedControl
            aria-label={t("search.bulk.removeWhat")}
            fullWidth
            data={kinds.map((value) => ({ value, label: t(`search.facets.${value}`) }))}
            value={kind}
            onChange={setKind}
          />
          {kind === "tag" ? (
            <TagTypePicker
              onPick={({ name }) => {
                close();
                untag(name);
              }}
            />
          ) : (
            <EntityPicker
              key={kind}
              label={kind === "term" ? t("edits.findTerm") : t("edits.findOwner")}
              roles={kind === "term" ? ["TERM"] : ["PERSON", "TEAM"]}
              inline
              hideLabel
              onPick={(entity) => {
                close();
                (kind === "term" ? removeTerm : removeOwner)(entity);
              }}
            />
          )}
        </Stack>
      )}
    </PopoverButton>
  );
}
