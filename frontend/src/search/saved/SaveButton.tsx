import { Button } from "@mantine/core";
import { Bookmark } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import type { SavedSearchInput } from "../../gql/graphql";

const SaveDialog = lazy(() => import("./SaveDialog"));

type Props = { search: SavedSearchInput; name?: string; disabled?: boolean };

export function SaveButton({ search, name, disabled }: Props) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="default"
        leftSection={<Bookmark />}
        disabled={disabled}
        onClick={() => setOpen(true)}
      >
        {t("search.saved.save")}
      </Button>
      <Suspense>
        {isOpen && <SaveDialog search={search} name={name} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
