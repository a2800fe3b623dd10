import { ActionIcon } from "@mantine/core";
import { Link, useParams } from "@tanstack/react-router";
import { Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Browser } from "../browse/Browser";
import { useAbilities } from "../session/useAbilities";
import { useTagItems } from "./useTagItems";

export function TagBrowser() {
  const { t } = useTranslation();
  const { name } = useParams({ strict: false });
  const { canManageTypes } = useAbilities();
  const { items, error } = useTagItems();
  const label = t("types.categories.CLASSIFICATION.new");
  return (
    <Browser
      label={t("classifications.title")}
      counted={t("classifications.counted")}
      items={items}
      failed={Boolean(error)}
      currentId={name}
      action={
        canManageTypes && (
          <ActionIcon
            variant="default"
            aria-label={label}
            title={label}
            renderRoot={(props) => (
              <Link to="/classifications" search={{ form: "new" }} {...props} />
            )}
          >
            <Plus />
          </ActionIcon>
        )
      }
    />
  );
}
