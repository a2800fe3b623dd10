import { Button, Group, SegmentedControl } from "@mantine/core";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Unlink } from "lucide-react";
import { useTranslation } from "react-i18next";
import { read } from "../api/send";
import { usePagedList } from "../api/usePagedList";
import { useAsset } from "../asset/assetQuery";
import { AssetTable } from "../browse/AssetTable";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { CsvButton } from "../search/CsvButton";
import { Card } from "../ui/Card";
import { Count } from "../ui/Count";
import { Muted } from "../ui/Facts";
import { Page } from "../ui/Page";
import { EmptyState } from "../ui/States";
import type { ReadSheet } from "../ui/useSheetDownload";

const ImpactDocument = graphql(`
  query Impact($id: ID!, $direction: Direction!, $level: LineageLevel!, $after: String, $language: String) {
    impact(id: $id, direction: $direction, level: $level, first: 100, after: $after) {
      totalCount
      edges { distance node { ...AssetLine } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const ImpactCsvDocument = graphql(`
  query ImpactCsv($id: ID!, $direction: Direction!, $level: LineageLevel!, $language: SheetLanguage!) {
    impact(id: $id, direction: $direction, level: $level, first: 1) {
      csv(language: $language) { name contentType base64 }
    }
  }
`);

export function ImpactPage() {
  const { t } = useTranslation();
  const { id, columns } = useAsset();
  const params = useSearch({ from: "/shell/asset/$id/impact" });
  const navigate = useNavigate({ from: "/asset/$id/impact" });
  const language = useLanguage();

  const side = params.direction ?? "downstream";
  const hasColumns = columns.totalCount > 0;
  const level = (hasColumns && params.level) || "tables";
  const walk = {
    id,
    direction: side === "upstream" ? "UPSTREAM" : "DOWNSTREAM",
    level: level === "columns" ? "COLUMN" : "ENTITY",
  } as const;
  const list = usePagedList(ImpactDocument, { ...walk, language }, ({ impact }) => ({
    ...impact,
    nodes: impact.edges.map(({ node, distance }) => ({ ...node, distance })),
  }));
  const update = (change: typeof params) => navigate({ search: (old) => ({ ...old, ...change }) });

  const readCsv: ReadSheet = async (language) =>
    (await read(ImpactCsvDocument, { ...walk, language })).impact.csv;

  const title = t(`impact.${side}`);
  const header = (
    <>
      <h2>{title}</h2>
      {list.items && <Count value={list.totalCount} />}
      <Group gap="sm" ml="auto">
        <SegmentedControl
          aria-label={t("lineage.direction")}
          data={(["downstream", "upstream"] as const).map((value) => ({
            value,
            label: t(`lineage.${value}`),
          }))}
          value={side}
          onChange={(value) => update({ direction: value === "upstream" ? value : undefined })}
        />
        {hasColumns && (
          <SegmentedControl
            aria-label={t("lineage.level")}
            data={(["tables", "columns"] as const).map((value) => ({
              value,
              label: t(`lineage.levels.${value}`),
            }))}
            value={level}
            onChange={(value) => update({ level: value === "columns" ? value : undefined })}
          />
        )}
        <CsvButton read={readCsv} disabled={list.totalCount === 0} />
      </Group>
    </>
  );
  const empty = (
    <EmptyState icon={Unlink} title={t(`impact.nothing.${side}`)} text={t("lineage.nothingHint")}>
      <Button
        variant="default"
        renderRoot={(props) => <Link to="/asset/$id/lineage" params={{ id }} {...props} />}
      >
        {t("impact.openGraph")}
      </Button>
    </EmptyState>
  );
  return (
    <Page>
      {params.asOf && <Muted>{t("impact.present")}</Muted>}
      <Card header={header}>
        <AssetTable
          label={title}
          list={list}
          empty={empty}
          figure={{ label: t("impact.distance"), of: ({ distance }) => distance }}
        />
      </Card>
    </Page>
  );
}
