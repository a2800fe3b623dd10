import { Button } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { LazyMergeDialog } from "./LazyMergeDialog";
import { allowedWay, type Twins } from "./twins";

const QUIET = { variant: "subtle", size: "xs", px: "sm", h: 24 };

export function MergeButton({ twins, quiet }: { twins: Twins; quiet?: boolean }) {
  const { t } = useTranslation();
  const [isOpen, setIsOpen] = useState(false);
  const pair = allowedWay(twins);
  if (!pair) return null;
  return (
    <>
      <Button variant="default" {...(quiet && QUIET)} onClick={() => setIsOpen(true)}>
        {t("asset.merge")}
      </Button>
      {isOpen && <LazyMergeDialog pair={pair} onClose={() => setIsOpen(false)} />}
    </>
  );
}
