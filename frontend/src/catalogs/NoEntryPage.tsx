import { Box, Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { KeyRound, Lock } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useViewer } from "../session/useAbilities";
import { Card } from "../ui/Card";
import { EmptyState } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import EnterCatalog from "./EnterCatalog";
import { useCatalogs } from "./useCatalogs";

/** Stands in for every page of a catalog that the viewer may not enter, or not read. */
export default function NoEntryPage() {
  const { t } = useTranslation("access");
  const { catalogName } = useViewer();
  const { others } = useCatalogs();
  const why = catalogName ? "unreadable" : "closed";
  usePageTitle(t(`noEntry.${why}`));
  return (
    <EmptyState icon={Lock} title={t(`noEntry.${why}`)} text={t(`noEntry.${why}Hint`)} isPage>
      {others.length > 0 && (
        <Box w="100%" ta="left">
          <Card header={<h2>{t("noEntry.others")}</h2>}>
            <Box p="md">
              <EnterCatalog exclude={catalogName ? [catalogName] : []} />
            </Box>
          </Card>
        </Box>
      )}
      <Button component={Link} to="/account" variant="default" leftSection={<KeyRound />}>
        {t("account.own")}
      </Button>
    </EmptyState>
  );
}
