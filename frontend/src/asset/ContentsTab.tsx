import { useTranslation } from "react-i18next";
import { usePagedList } from "../api/usePagedList";
import { EntityList } from "../entity/EntityList";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { Card } from "../ui/Card";
import { Paged } from "../ui/Paged";
import { useAsset } from "./assetQuery";

const ContentsDocument = graphql(`
  query Contents($id: ID!, $after: String, $language: String) {
    entity(id: $id) {
      id
      children(first: 50, after: $after) {
        totalCount
        nodes { ...EntityRow }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

export function ContentsTab() {
  const { t } = useTranslation();
  const { id } = useAsset();
  const language = useLanguage();
  const list = usePagedList(ContentsDocument, { id, language }, (data) => data.entity?.children);
  return (
    <Card>
      <Paged list={list}>
        {(children) => <EntityList entities={children} label={t("asset.tabs.contents")} />}
      </Paged>
    </Card>
  );
}
