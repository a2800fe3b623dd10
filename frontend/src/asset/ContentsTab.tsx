import { Box, Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { useTranslation } from "react-i18next";
import { usePagedList } from "../api/usePagedList";
import { EntityList } from "../entity/EntityList";
import { isContainer } from "../entity/roles";
import { useAsOf } from "../entity/viewpoint";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { Card } from "../ui/Card";
import { Paged } from "../ui/Paged";
import { useAsset } from "./assetQuery";
import { DictionarySheet } from "./DictionarySheet";

const ContentsDocument = graphql(`
  query Contents($id: ID!, $after: String, $language: String, $asOf: DateTime) {
    entity(id: $id, asOf: $asOf) {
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
  const { id, role } = useAsset();
  const language = useLanguage();
  const asOf = useAsOf();
  const list = usePagedList(
    ContentsDocument,
    { id, language, asOf },
    (data) => data.entity?.children,
  );

  const header = (
    <>
      <Box component="h2" mr="auto">
        {t("asset.tabs.contents")}
      </Box>
      {!asOf && (
        <Button
          variant="default"
          leftSection={<Search />}
          renderRoot={(props) => <Link {...props} to="/search" search={{ within: [id] }} />}
        >
          {t("asset.searchInside")}
        </Button>
      )}
      {isContainer(role) && <DictionarySheet />}
    </>
  );
  return (
    <Card header={header}>
      <Paged list={list}>
        {(children) => <EntityList entities={children} label={t("asset.tabs.contents")} />}
      </Paged>
    </Card>
  );
}
