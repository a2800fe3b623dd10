import { Button } from "@mantine/core";
import { SearchX, SpellCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { CombinedError } from "urql";
import { EmptyState, ErrorState } from "../../ui/States";
import { isMisspelling, mended } from "../box/clauses";
import { isNarrowed, widened } from "../filters";
import { LazyEmptyCatalog } from "../LazyEmptyCatalog";
import { useSearchView } from "../useSearchView";

export function NoResults() {
  const { t } = useTranslation();
  const { params, show, change } = useSearchView();
  if (params.after) {
    return (
      <EmptyState icon={SearchX} title={t("search.pastEnd")} isFiltered>
        <Button variant="default" onClick={() => change({})}>
          {t("search.firstPage")}
        </Button>
      </EmptyState>
    );
  }
  if (isNarrowed(params)) {
    return (
      <EmptyState icon={SearchX} title={t("search.filteredOut")} isFiltered>
        <Button variant="default" onClick={() => show(widened(params))}>
          {t("actions.clearFilters")}
        </Button>
      </EmptyState>
    );
  }
  if (params.q) {
    const title = t("search.noMatch", { text: params.q });
    return (
      <EmptyState icon={SearchX} title={title} text={t("search.noMatchHint")} isFiltered>
        <Button variant="default" onClick={() => show({})}>
          {t("search.showEverything")}
        </Button>
      </EmptyState>
    );
  }
  return <LazyEmptyCatalog title={t("search.empty")} />;
}

/** A name that is not known may just be half typed, so it raises no alarm. */
export function Failure({ error, onRetry }: { error: CombinedError; onRetry: () => void }) {
  const { t } = useTranslation();
  const { params, show, change } = useSearchView();
  const [refusal] = error.graphQLErrors;
  if (!refusal || !isMisspelling(refusal)) return <ErrorState error={error} onRetry={onRetry} />;
  const q = mended(params.q ?? "", refusal.extensions);
  return (
    <EmptyState icon={SpellCheck} title={t("search.unknownName")} text={refusal.message} isFiltered>
      <Button variant="default" onClick={() => (q ? change({ q }) : show({}))}>
        {q ? t("search.searchFor", { text: q }) : t("search.showEverything")}
      </Button>
    </EmptyState>
  );
}
