import { Box, Stack } from "@mantine/core";
import { SearchX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../../api/refresh";
import { CatalogPicker } from "../../catalogs/CatalogPicker";
import { MOST_SEARCHED } from "../../catalogs/useCatalogs";
import { graphql } from "../../gql";
import { listOf } from "../../i18n/listOf";
import { useLanguage } from "../../i18n/useLanguage";
import { Card } from "../../ui/Card";
import { ChosenNames } from "../../ui/ChosenNames";
import { Muted } from "../../ui/Facts";
import { Loaded } from "../../ui/Loaded";
import { EmptyState } from "../../ui/States";
import { toFilter } from "../filters";
import { useSearchView } from "../useSearchView";
import { CatalogHits } from "./CatalogHits";

const SearchCatalogsDocument = graphql(`
  query SearchCatalogs($text: String, $filter: SearchFilter, $catalogs: [String!], $language: String) {
    searchCatalogs(text: $text, filter: $filter, catalogs: $catalogs, first: 5) { ...HitsInCatalog }
  }
`);

export default function OtherCatalogs({ names }: { names: string[] }) {
  const { t, i18n } = useTranslation("access");
  const { params, change } = useSearchView();
  // The other filters hold ids, which mean nothing in another catalog.
  const { q, role, type, tag, label, lifecycle, deleted } = params;
  const portable = { q, role, type, tag, label, lifecycle, deleted };
  const query = useQuery({
    query: SearchCatalogsDocument,
    variables: { text: q, filter: toFilter(portable), catalogs: names, language: useLanguage() },
    context: NOT_LIVE,
  });
  const choose = (across: string[]) => change({ across: across.length > 0 ? across : undefined });

  return (
    <Stack gap="md">
      <Card>
        <Box p="lg">
          <ChosenNames
            label={t("across.catalogs")}
            description={t("across.hint", { most: MOST_SEARCHED })}
            value={names}
            onChange={choose}
          >
            {names.length < MOST_SEARCHED && (
              <CatalogPicker
                label={t("across.add")}
                placeholder={t("across.add")}
                hideLabel
                exclude={names}
                onPick={(name) => choose([...names, name])}
              />
            )}
          </ChosenNames>
        </Box>
      </Card>
      <Loaded query={query}>
        {({ searchCatalogs: all }) => {
          const empty = all.filter(({ hits }) => hits?.totalCount === 0);
          if (empty.length === all.length) {
            return <EmptyState icon={SearchX} title={t("across.nothing")} isFiltered />;
          }
          const emptyNames = empty.map(({ catalog }) => catalog.name);
          return (
            <>
              {all
                .filter((found) => !empty.includes(found))
                .map((found) => (
                  <CatalogHits key={found.catalog.name} found={found} search={portable} />
                ))}
              {empty.length > 0 && (
                <Muted>{t("across.nothingIn", { names: listOf(emptyNames, i18n.language) })}</Muted>
              )}
            </>
          );
        }}
      </Loaded>
    </Stack>
  );
}
