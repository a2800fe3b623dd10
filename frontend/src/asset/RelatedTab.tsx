import { useTranslation } from "react-i18next";
import { usePagedList } from "../api/usePagedList";
import { EntityList } from "../entity/EntityList";
import { relationLabel } from "../entity/fieldLabels";
import { useAsOf } from "../entity/viewpoint";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { Card } from "../ui/Card";
import { Count } from "../ui/Count";
import { Paged } from "../ui/Paged";
import { useAsset } from "./assetQuery";
import { otherRelations } from "./tabs";

const RelatedDocument = graphql(`
  query Related($id: ID!, $name: String!, $after: String, $language: String, $asOf: DateTime) {
    entity(id: $id, asOf: $asOf) {
      id
      related(name: $name, first: 20, after: $after) {
        totalCount
        nodes { ...EntityRow }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

export function RelatedTab() {
  return otherRelations(useAsset()).map(({ name, entities }) => (
    <Relation key={name} name={name} count={entities.totalCount} />
  ));
}

function Relation({ name, count }: { name: string; count: number }) {
  const { t } = useTranslation();
  const { id } = useAsset();
  const language = useLanguage();
  const asOf = useAsOf();
  const list = usePagedList(
    RelatedDocument,
    { id, name, language, asOf },
    (data) => data.entity?.related,
  );
  const label = relationLabel(name, t);
  return (
    <Card
      header={
        <>
          <h2>{label}</h2>
          <Count value={count} />
        </>
      }
    >
      <Paged list={list}>{(entities) => <EntityList entities={entities} label={label} />}</Paged>
    </Card>
  );
}
