import { Button, SegmentedControl } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Link2, Plus, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { usePagedList } from "../../api/usePagedList";
import { targetsOf } from "../../entity/edit/targets";
import { useEdits } from "../../entity/edit/useEdits";
import { isRole } from "../../entity/roles";
import { graphql } from "../../gql";
import type { EntityRole } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { useLanguage } from "../../i18n/useLanguage";
import { useAbilities } from "../../session/useAbilities";
import { Card } from "../../ui/Card";
import { Count } from "../../ui/Count";
import { FilterInput } from "../../ui/FilterInput";
import { Paged } from "../../ui/Paged";
import { EmptyState } from "../../ui/States";
import type { Entry } from "../names";
import { AssetRows } from "./AssetRows";
import { AssignDialog } from "./AssignDialog";
import classes from "./term.module.css";

/** All that can have a term. Without a type, search would leave out technical details. */
const ASSIGNABLE = ["Referenceable"];

const AssetsDocument = graphql(`
  query TermAssets($text: String, $filter: SearchFilter, $after: String, $language: String) {
    search(text: $text, filter: $filter, first: 100, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { ...TermAsset }
    }
  }
`);

const KindsDocument = graphql(`
  query TermAssetKinds($filter: SearchFilter) {
    search(filter: $filter, first: 1) { totalCount facets(fields: [ROLE]) { values { value count } } }
  }
`);

export function AssignedAssets({ term }: { term: Entry }) {
  const { t } = useTranslation();
  const format = useFormat();
  const editable = useAbilities().canTag;
  const { role, find } = useSearch({ from: "/shell/glossary/$id" });
  const navigate = useNavigate({ from: "/glossary/$id" });
  const filter = { terms: [term.id], types: ASSIGNABLE };
  const list = usePagedList(
    AssetsDocument,
    { text: find, filter: { ...filter, roles: role && [role] }, language: useLanguage() },
    ({ search }) => search,
  );
  const [{ data }] = useQuery({ query: KindsDocument, variables: { filter } });
  const kinds = data?.search.facets[0]?.values ?? [];
  const [ticked, setTicked] = useState<string[]>([]);
  // What a filter has hidden is not acted on.
  const chosen = ticked.filter((id) => list.items?.some((asset) => asset.id === id));
  const { removeTerm, busy } = useEdits(targetsOf(...chosen));
  const [isAssigning, setIsAssigning] = useState(false);

  const show = (change: { role?: EntityRole; find?: string }) =>
    navigate({ search: (it) => ({ ...it, ...change }), replace: true, resetScroll: false });

  const header = (
    <>
      <h2>{t("glossary.assets.title")}</h2>
      {data && <Count value={data.search.totalCount} />}
      {(kinds.length > 1 || role) && (
        <SegmentedControl
          className={classes.kinds}
          aria-label={t("glossary.assets.kind")}
          data={[
            { value: "", label: t("columns.subsets.all") },
            ...kinds.flatMap(({ value, count }) =>
              isRole(value)
                ? { value, label: `${t(`roles.${value}`)} ${format.number(count)}` }
                : [],
            ),
          ]}
          value={role ?? ""}
          onChange={(value) => show({ role: isRole(value) ? value : undefined })}
        />
      )}
      <div className={classes.tools}>
        {chosen.length > 0 && (
          <Button
            variant="default"
            loading={busy}
            onClick={async () => (await removeTerm(term)) && setTicked([])}
          >
            {t("glossary.assets.unassign", { count: chosen.length })}
          </Button>
        )}
        <FilterInput
          label={t("glossary.assets.filter")}
          value={find}
          onChange={(text) => show({ find: text })}
        />
        {editable && (
          <Button leftSection={<Plus />} onClick={() => setIsAssigning(true)}>
            {t("glossary.assets.assign")}
          </Button>
        )}
      </div>
    </>
  );

  return (
    <Card header={header}>
      <Paged list={list}>
        {(assets) => {
          if (assets.length > 0) {
            return (
              <AssetRows
                assets={assets}
                chosen={editable ? chosen : undefined}
                onChoose={setTicked}
              />
            );
          }
          if (!role && !find) {
            return (
              <EmptyState
                icon={Link2}
                title={t("glossary.assets.none")}
                text={t("glossary.assets.noneHint")}
              />
            );
          }
          return (
            <EmptyState icon={SearchX} title={t("glossary.assets.noMatch")} isFiltered>
              <Button variant="default" onClick={() => show({ role: undefined, find: undefined })}>
                {t("actions.clearFilters")}
              </Button>
            </EmptyState>
          );
        }}
      </Paged>
      {isAssigning && <AssignDialog term={term} onClose={() => setIsAssigning(false)} />}
    </Card>
  );
}
