import { Button, NativeSelect } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Lightbulb } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { usePagedList } from "../../api/usePagedList";
import { graphql } from "../../gql";
import { useLanguage } from "../../i18n/useLanguage";
import { Card } from "../../ui/Card";
import { Paged } from "../../ui/Paged";
import { EmptyState } from "../../ui/States";
import { usePageTitle } from "../../ui/usePageTitle";
import { ContainerFilter } from "../ContainerFilter";
import { TagRulesDocument } from "../rules/documents";
import classes from "../stewardship.module.css";
import { SuggestionTable } from "./SuggestionTable";

const SuggestionsDocument = graphql(`
  query TagSuggestions($within: ID, $tag: String, $after: String, $language: String) {
    tagSuggestions(within: $within, typeName: $tag, first: 50, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { ...SuggestionRow }
    }
  }
`);

export function SuggestionsPage() {
  const { t } = useTranslation("stewardship");
  const { tag, within } = useSearch({ from: "/shell/stewardship/suggestions" });
  const navigate = useNavigate({ from: "/stewardship/suggestions" });
  const variables = { tag, within, language: useLanguage() };
  const list = usePagedList(SuggestionsDocument, variables, (data) => data.tagSuggestions);
  const [{ data }] = useQuery({ query: TagRulesDocument });
  const tags = new Set(
    [...(data?.tagRules.map(({ typeName }) => typeName) ?? []), tag ?? []].flat(),
  );
  const isFiltered = !!(tag || within);
  usePageTitle(t("suggestions.title"));

  const show = (search: { tag?: string; within?: string }) =>
    navigate({ search, replace: true, resetScroll: false });

  const empty = (
    <EmptyState
      icon={Lightbulb}
      title={t(isFiltered ? "suggestions.noMatch" : "suggestions.empty")}
      text={t("suggestions.emptyHint")}
      isFiltered={isFiltered}
    >
      {isFiltered && (
        <Button variant="default" onClick={() => show({})}>
          {t("actions.clearFilters")}
        </Button>
      )}
    </EmptyState>
  );

  return (
    <>
      <div className={classes.filters}>
        <ContainerFilter id={within} onChange={(id) => show({ tag, within: id })} />
        <NativeSelect
          label={t("suggestions.tag")}
          data={[{ value: "", label: t("suggestions.anyTag") }, ...tags]}
          value={tag ?? ""}
          onChange={(event) => show({ tag: event.target.value || undefined, within })}
        />
      </div>
      <Card>
        <Paged list={list}>
          {(rows) =>
            rows.length === 0 ? (
              empty
            ) : (
              <SuggestionTable key={`${tag} ${within}`} rows={rows} total={list.totalCount} />
            )
          }
        </Paged>
      </Card>
    </>
  );
}
