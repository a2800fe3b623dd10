import { useTranslation } from "react-i18next";
import { usePagedList } from "../api/usePagedList";
import { EntityLink } from "../entity/EntityLink";
import { graphql } from "../gql";
import { useFormat } from "../i18n/useFormat";
import { useLanguage } from "../i18n/useLanguage";
import { Card } from "../ui/Card";
import { Paged } from "../ui/Paged";
import { Details } from "./Details";
import classes from "./history.module.css";

const ChangedSinceDocument = graphql(`
  query ChangedSince($id: ID!, $from: DateTime!, $after: String, $language: String) {
    diff(within: $id, from: $from, first: 30, after: $after) {
      nodes { entity { ...EntityTitle } detailCount details(first: 200) { ...ChangeDetail } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

/** How an entity and its parts differ today from an earlier date. */
export function ChangedSince({ id, from }: { id: string; from: string }) {
  const { t } = useTranslation();
  const title = t("history.since", { time: useFormat().time(from) });
  const variables = { id, from, language: useLanguage() };
  const list = usePagedList(ChangedSinceDocument, variables, ({ diff }) => diff);
  return (
    <Card header={<h2>{title}</h2>}>
      <Paged list={list}>
        {(differences) => (
          <ul className={classes.differences} aria-label={title}>
            {differences.length === 0 && <li>{t("history.same")}</li>}
            {differences.map((difference) => (
              <li key={difference.entity.id}>
                <EntityLink entity={difference.entity} />
                <Details {...difference} ownerId={id} />
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Card>
  );
}
