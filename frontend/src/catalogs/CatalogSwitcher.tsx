import { Button } from "@mantine/core";
import { ChevronDown } from "lucide-react";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { useViewer } from "../session/useAbilities";
import { PopoverButton } from "../ui/PopoverButton";
import { Loading } from "../ui/States";
import { useCatalogs } from "./useCatalogs";

const EnterCatalog = lazy(() => import("./EnterCatalog"));

export function CatalogSwitcher({ className }: { className?: string }) {
  const { t } = useTranslation();
  const name = useViewer().catalogName;
  if (!useCatalogs().areShown || !name) return null;
  const label = t("shell.catalog", { name });
  const button = (
    <Button
      className={className}
      variant="default"
      aria-label={label}
      title={label}
      rightSection={<ChevronDown size={14} />}
    >
      <span>{name}</span>
    </Button>
  );
  return (
    <PopoverButton button={button}>
      {() => (
        <Suspense fallback={<Loading />}>
          <EnterCatalog autoFocus />
        </Suspense>
      )}
    </PopoverButton>
  );
}
