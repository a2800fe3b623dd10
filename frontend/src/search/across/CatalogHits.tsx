import { Box, Button } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { prefixOf } from "../../address/catalogPrefix";
import { formatQueryString } from "../../address/queryString";
import { kindAndPlace, titleOf } from "../../entity/labels";
import { graphql } from "../../gql";
import type { HitsInCatalogFragment } from "../../gql/graphql";
import { Card } from "../../ui/Card";
import { Count } from "../../ui/Count";
import { Row, Rows } from "../../ui/Rows";
import { InlineError } from "../../ui/States";
import type { SearchParams } from "../params";

graphql(`
  fragment HitsInCatalog on CatalogHits {
    catalog { name }
    failure
    hits { totalCount nodes { ...PickerOption } }
  }
`);

type Props = { found: HitsInCatalogFragment; search: SearchParams };

/** The best hits in another catalog. Its links are plain ones, since they leave this catalog's app. */
export function CatalogHits({ found: { catalog, hits, failure }, search }: Props) {
  const { t } = useTranslation("access");
  const { t: common } = useTranslation();
  const { name } = catalog;
  const prefix = prefixOf(name);
  const header = (
    <>
      <h2>{name}</h2>
      {hits && <Count value={hits.totalCount} />}
      <Button
        component="a"
        href={`${prefix}/search${formatQueryString(search)}`}
        variant="default"
        ml="auto"
        aria-label={t("across.allIn", { name })}
      >
        {t("across.all")}
      </Button>
    </>
  );
  return (
    <Card header={header}>
      {failure && (
        <Box p="lg">
          <InlineError>{failure}</InlineError>
        </Box>
      )}
      {hits && (
        <Rows label={t("across.hitsIn", { name })}>
          {hits.nodes.map((entity) => (
            <Row
              key={entity.id}
              name={
                <a href={`${prefix}/asset/${entity.id}`} data-row-link>
                  {titleOf(entity)}
                </a>
              }
              notes={[kindAndPlace(entity, common)]}
            />
          ))}
        </Rows>
      )}
    </Card>
  );
}
