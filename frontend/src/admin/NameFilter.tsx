import { Button } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { SearchX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { FilterInput } from "../ui/FilterInput";
import { EmptyState } from "../ui/States";

export const useNameFilter = () => useSearch({ strict: false, select: ({ q }) => q });

/** A list's filter, which is kept in the address. */
export function NameFilter({ label }: { label: string }) {
  const navigate = useNavigate();
  return (
    <FilterInput
      label={label}
      value={useNameFilter()}
      onChange={(q) => navigate({ to: ".", search: { q }, replace: true })}
    />
  );
}

export function FilteredOut() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  return (
    <EmptyState icon={SearchX} title={t("picker.noMatch")} isFiltered>
      <Button variant="default" onClick={() => navigate({ to: ".", search: {} })}>
        {t("actions.clearFilters")}
      </Button>
    </EmptyState>
  );
}
