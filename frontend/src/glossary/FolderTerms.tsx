import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { BookOpen } from "lucide-react";
import { useTranslation } from "react-i18next";
import { usePagedList } from "../api/usePagedList";
import { Description } from "../entity/Description";
import { titleOf } from "../entity/labels";
import { StateChip } from "../entity/StateChip";
import { graphql } from "../gql";
import { useFormat } from "../i18n/useFormat";
import { useLanguage } from "../i18n/useLanguage";
import { useAbilities } from "../session/useAbilities";
import { Card } from "../ui/Card";
import { Count } from "../ui/Count";
import { Paged } from "../ui/Paged";
import { EmptyState } from "../ui/States";
import table from "../ui/table.module.css";
import { VirtualBody } from "../ui/Virtual";
import { useCommand } from "./commands";
import classes from "./glossary.module.css";
import { type Entry, namesOf } from "./names";

const FolderTermsDocument = graphql(`
  query FolderTerms($id: ID!, $after: String, $language: String) {
    entity(id: $id) {
      id
      asGlossary { id terms(first: 200, after: $after) { ...TermRows } }
      asCategory { id terms(descendants: true, first: 200, after: $after) { ...TermRows } }
    }
  }
  fragment TermRows on TermConnection {
    totalCount
    pageInfo { hasNextPage endCursor }
    nodes {
      id
      state
      entity { ...EntryName ...EntityDescription }
      steward { ...EntityTitle }
      assignedEntities(first: 1) { totalCount }
    }
  }
`);

/** All the terms of a glossary, or under a category. */
export default function FolderTerms({ folder }: { folder: Entry }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { canManageGlossary } = useAbilities();
  const command = useCommand();
  const list = usePagedList(
    FolderTermsDocument,
    { id: folder.id, language: useLanguage() },
    ({ entity }) => (entity?.asGlossary ?? entity?.asCategory)?.terms,
  );
  const header = (
    <>
      <h2>{t("entity.terms")}</h2>
      {list.items && <Count value={list.totalCount} />}
    </>
  );
  return (
    <Card header={header}>
      <Paged list={list}>
        {(terms) =>
          terms.length === 0 ? (
            <EmptyState icon={BookOpen} title={t("glossary.noTerms")}>
              {canManageGlossary && (
                <Button
                  variant="default"
                  onClick={() => command({ kind: "newTerm", into: folder })}
                >
                  {t("glossary.firstTerm")}
                </Button>
              )}
            </EmptyState>
          ) : (
            <table className={`${table.table} ${classes.terms}`} aria-label={t("entity.terms")}>
              <thead>
                <tr>
                  <th scope="col">{t("roles.TERM")}</th>
                  <th scope="col">{t("glossary.term.definition")}</th>
                  <th scope="col">{t("glossary.term.state")}</th>
                  <th scope="col">{t("fields.steward")}</th>
                  <th scope="col" data-number>
                    {t("fields.assets")}
                  </th>
                </tr>
              </thead>
              <VirtualBody items={terms} keyOf={({ id }) => id} rowHeight={45}>
                {({ id, entity, state, steward, assignedEntities }, row) => (
                  <tr key={id} {...row}>
                    <th scope="row">
                      <Link to="/glossary/$id" params={{ id }}>
                        {namesOf(entity).title}
                      </Link>
                      <small>{namesOf(entity).other}</small>
                    </th>
                    <td>
                      <Description entity={entity} inline />
                    </td>
                    <td>
                      <StateChip state={state} />
                    </td>
                    <td>{steward && titleOf(steward)}</td>
                    <td data-number>{format.number(assignedEntities.totalCount)}</td>
                  </tr>
                )}
              </VirtualBody>
            </table>
          )
        }
      </Paged>
    </Card>
  );
}
