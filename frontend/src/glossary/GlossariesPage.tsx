import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Folder, Library, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Description } from "../entity/Description";
import { RoleTile } from "../entity/EntityLink";
import { useAbilities } from "../session/useAbilities";
import { Count } from "../ui/Count";
import { Muted } from "../ui/Facts";
import { Page, PageHeading } from "../ui/Page";
import { Paged } from "../ui/Paged";
import { EmptyState } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { useCommand } from "./commands";
import classes from "./glossary.module.css";
import { namesOf } from "./names";
import { useGlossaries } from "./useGlossaries";

export function GlossariesPage() {
  const { t } = useTranslation();
  const { canManageGlossary } = useAbilities();
  const command = useCommand();
  const list = useGlossaries();
  usePageTitle(t("glossary.title"));
  const create = canManageGlossary && (
    <Button leftSection={<Plus />} onClick={() => command({ kind: "newGlossary" })}>
      {t("glossary.newGlossary")}
    </Button>
  );

  if (list.items?.length === 0) {
    return (
      <EmptyState icon={Library} title={t("glossary.empty")} text={t("glossary.emptyHint")} isPage>
        {create}
        {canManageGlossary && (
          <Button variant="default" component={Link} to="/import">
            {t("imports.sheet")}
          </Button>
        )}
      </EmptyState>
    );
  }
  return (
    <Page>
      <PageHeading title={t("glossary.title")} note={t("glossary.lead")}>
        {create}
      </PageHeading>
      <Paged list={list}>
        {(glossaries) => (
          <ul className={classes.glossaries}>
            {glossaries.map(({ id, entity, terms, categories }) => (
              <li key={id}>
                <div className={classes.cardTitle}>
                  <RoleTile of="GLOSSARY" size={32} />
                  <h2>
                    <Link to="/glossary/$id" params={{ id }}>
                      {namesOf(entity).title}
                    </Link>
                  </h2>
                  <Muted>{t("glossary.termCount", { count: terms.totalCount })}</Muted>
                </div>
                <Description entity={entity} inline />
                <div className={classes.categories}>
                  {categories.nodes.map((category) => (
                    <Link key={category.id} to="/glossary/$id" params={{ id: category.id }}>
                      <Folder size={14} />
                      {namesOf(category.entity).title}
                      <Count value={category.terms.totalCount} />
                    </Link>
                  ))}
                  {categories.totalCount > categories.nodes.length && (
                    <Muted>
                      {t("paging.others", {
                        count: categories.totalCount - categories.nodes.length,
                      })}
                    </Muted>
                  )}
                </div>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Page>
  );
}
