import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { OwnerPicker, TermPicker } from "../../entity/edit/pickers";
import { TagDialog } from "../../entity/edit/TagDialog";
import type { Targets } from "../../entity/edit/targets";
import { useAbilities } from "../../session/useAbilities";
import { RemovalPicker } from "./RemovalPicker";

export default function BulkActions({ targets }: { targets: Targets }) {
  const { t } = useTranslation();
  const [isTagging, setTagging] = useState(false);
  const { canEdit, canTag } = useAbilities();
  return (
    <>
      {canTag && (
        <>
          <Button
            variant="default"
            leftSection={<Plus />}
            aria-label={t("search.bulk.tag")}
            onClick={() => setTagging(true)}
          >
            {t("search.facets.tag")}
          </Button>
          <TermPicker
            targets={targets}
            button={
              <Button variant="default" leftSection={<Plus />} aria-label={t("search.bulk.term")}>
                {t("search.facets.term")}
              </Button>
            }
          />
        </>
      )}
      {canEdit && (
        <OwnerPicker
          targets={targets}
          button={
            <Button variant="default" leftSection={<Plus />} aria-label={t("search.bulk.owner")}>
              {t("search.facets.owner")}
            </Button>
          }
        />
      )}
      <RemovalPicker targets={targets} />
      {isTagging && <TagDialog targets={targets} onClose={() => setTagging(false)} />}
    </>
  );
}
