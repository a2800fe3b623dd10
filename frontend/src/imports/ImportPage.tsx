import { Button } from "@mantine/core";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import {
  Boxes,
  Code,
  Database,
  FileArchive,
  Library,
  Lock,
  Table2,
  Webhook,
  Workflow,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../session/useAbilities";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { ExportButton } from "./ExportButton";
import { ImportFlow } from "./ImportFlow";
import classes from "./imports.module.css";

const SOURCES = [
  { name: "archive", Icon: FileArchive },
  { name: "scripts", Icon: Code },
  { name: "dbt", Icon: Boxes },
  { name: "feeds", Icon: Workflow },
  { name: "glossary", Icon: Library },
  { name: "dictionary", Icon: Table2 },
] as const;

export function ImportPage() {
  const { t } = useTranslation("imports");
  const { run } = useSearch({ from: "/shell/import" });
  const navigate = useNavigate({ from: "/import" });
  usePageTitle(t("imports.title"));
  const { canEdit, canIngest, canManageGlossary, canAdminister } = useAbilities();

  // Sheets are edits, of tables or of a glossary. All other files are ingested.
  if (!canIngest && !canEdit && !canManageGlossary) {
    return (
      <EmptyState icon={Lock} title={t("forbidden")} text={t("forbiddenHint")} isPage>
        <ExportButton />
      </EmptyState>
    );
  }
  return (
    <Page narrow>
      <PageHeading title={t("imports.title")} note={t("lead")}>
        {canAdminister && (
          <Button variant="default" component={Link} to="/sources" leftSection={<Database />}>
            {t("databases")}
          </Button>
        )}
        {canAdminister && (
          <Button variant="default" component={Link} to="/integrations" leftSection={<Webhook />}>
            {t("imports.integrations")}
          </Button>
        )}
        <Button variant="default" component={Link} to="/sql" leftSection={<Code />}>
          {t("paste")}
        </Button>
        <ExportButton />
      </PageHeading>

      <ImportFlow
        run={{ id: run, onChange: (id) => navigate({ search: { run: id }, replace: true }) }}
        nextStep={
          <Button component={Link} to="/">
            {t("toMap")}
          </Button>
        }
      />
      {!run && (
        <ul className={classes.sources}>
          {SOURCES.map(({ name, Icon }) => (
            <li key={name}>
              <h2>
                <Icon />
                {t(`sources.${name}.title`)}
              </h2>
              <p>{t(`sources.${name}.text`)}</p>
            </li>
          ))}
        </ul>
      )}
    </Page>
  );
}
