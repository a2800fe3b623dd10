import { Button } from "@mantine/core";
import { BookOpen, Tag, User } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { OwnerPicker, TermPicker } from "../../entity/edit/pickers";
import { TagDialog } from "../../entity/edit/TagDialog";
import type { Targets } from "../../entity/edit/targets";
import { RemovalPicker } from "./RemovalPicker";

export default function BulkActions({ targets }: { targets: Targets }) {
  const { t } = useTranslation();
  const [isTagging, setTagging] = useState(false);
  return (
    <>
      <Button variant="default" leftSection={<Tag />} onClick={() => setTagging(true)}>
        {t("search.bulk.tag")}
      </Button>
      <TermPicker
        targets={targets}
        button={
          <Button variant="default" leftSection={<BookOpen />}>
            {t("search.bulk.term")}
          </Button>
        }
      />
      <OwnerPicker
        targets={targets}
        button={
          <Button variant="default" leftSection={<User />}>
            {t("search.bulk.owner")}
          </Button>
        }
      />
      <RemovalPicker targets={targets} />
      {isTagging && <TagDialog targets={targets} onClose={() => setTagging(false)} />}
    </>
  );
}
