import { Button, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { type SubmitEvent, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import classes from "./metastore.module.css";
import type { ServedTable } from "./useServedTable";

type Props = {
  firstKey: ServedTable["partitionKeys"][number] | undefined;
  value: string;
  isWrong: boolean;
  onChange: (text: string) => void;
};

/** It waits for Enter, since a half-typed condition is a wrong one. */
export function PartitionFilter({ firstKey, value, isWrong, onChange }: Props) {
  const { t } = useTranslation("metastore");
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  const bound = firstKey?.dataType.endsWith("int") ? "8" : '"2026-03-01"';

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onChange(draft.trim());
  }

  return (
    <form className={classes.filter} onSubmit={submit}>
      <TextInput
        flex={1}
        aria-label={t("partitions.filter")}
        placeholder={t("partitions.example", { example: `${firstKey?.name} >= ${bound}` })}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        leftSection={<Search size={14} />}
        error={isWrong}
        value={draft}
        onChange={(event) => setDraft(event.currentTarget.value)}
      />
      <Button type="submit" variant="default">
        {t("partitions.apply")}
      </Button>
    </form>
  );
}
