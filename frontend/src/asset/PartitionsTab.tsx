import { Button } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { FolderOpen, SearchX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { usePagedList } from "../api/usePagedList";
import { graphql } from "../gql";
import classes from "../metastore/metastore.module.css";
import { PartitionFilter } from "../metastore/PartitionFilter";
import { PartitionTable } from "../metastore/PartitionTable";
import { Card } from "../ui/Card";
import { Paged } from "../ui/Paged";
import { EmptyState, InlineError } from "../ui/States";
import { useAsset } from "./assetQuery";

const PartitionsDocument = graphql(`
  query Partitions($id: ID!, $filter: String!, $after: String) {
    hiveTable(id: $id) {
      partitions(filter: $filter, first: 50, after: $after) {
        totalCount
        nodes { ...PartitionRow }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

const FILTER_FAULTS = ["INVALID_REQUEST", "LIMIT_EXCEEDED"];

export default function PartitionsTab() {
  const { t } = useTranslation("metastore");
  const { id, served } = useAsset();
  const navigate = useNavigate({ from: "/asset/$id/" });
  const { filter = "" } = useSearch({ from: "/shell/asset/$id/" });
  const list = usePagedList(
    PartitionsDocument,
    { id, filter },
    (data) => data.hiveTable?.partitions,
  );
  const mistake = list.error?.graphQLErrors.find(({ extensions }) =>
    FILTER_FAULTS.includes(String(extensions.code)),
  );
  const show = (text: string) =>
    navigate({
      search: (params) => ({ ...params, tab: "partitions", filter: text || undefined }),
      replace: true,
      resetScroll: false,
    });

  const toolbar = (
    <>
      <PartitionFilter
        firstKey={served?.partitionKeys[0]}
        value={filter}
        isWrong={!!mistake}
        onChange={show}
      />
      <p className={classes.count} role="status">
        {list.totalCount > 0 &&
          t(filter ? "partitions.matching" : "partitions.count", { count: list.totalCount })}
      </p>
    </>
  );
  const nothing = filter ? (
    <EmptyState icon={SearchX} title={t("partitions.noMatch")} isFiltered>
      <Button variant="default" onClick={() => show("")}>
        {t("actions.clearFilters")}
      </Button>
    </EmptyState>
  ) : (
    <EmptyState icon={FolderOpen} title={t("partitions.none")} text={t("partitions.noneHint")} />
  );

  return (
    <Card header={toolbar}>
      {mistake ? (
        <div className={classes.mistake}>
          <InlineError>{mistake.message}</InlineError>
        </div>
      ) : (
        <Paged list={list}>
          {(partitions) =>
            partitions.length > 0 ? <PartitionTable partitions={partitions} /> : nothing
          }
        </Paged>
      )}
    </Card>
  );
}
