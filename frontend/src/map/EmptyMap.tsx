import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../gql";
import { LazyEmptyCatalog } from "../search/LazyEmptyCatalog";
import { Card } from "../ui/Card";
import { Page, PageHeading } from "../ui/Page";
import { Loading } from "../ui/States";

const AnyEntityDocument = graphql(`
  query AnyEntity { search(first: 1) { totalCount } }
`);

/** A catalog may hold terms and teams, and still nothing that the map draws. */
export function EmptyMap() {
  const { t } = useTranslation();
  const [{ data, error }] = useQuery({ query: AnyEntityDocument });
  const title = data?.search.totalCount === 0 ? t("search.empty") : t("map.noAssets");
  return (
    <Page narrow>
      <PageHeading title={t("map.title")} />
      <Card>{data || error ? <LazyEmptyCatalog title={title} /> : <Loading />}</Card>
    </Page>
  );
}
