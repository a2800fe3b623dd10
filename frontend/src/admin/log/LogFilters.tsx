import { NativeSelect } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { FilterInput } from "../../ui/FilterInput";
import { TimeInput } from "../../ui/TimeInput";
import classes from "../admin.module.css";
import { EVENT_KINDS, type LogParams } from "../params";

export function LogFilters({ value }: { value: LogParams }) {
  const { t } = useTranslation("admin");
  const navigate = useNavigate({ from: "/admin/log" });
  const change = (changes: LogParams) =>
    navigate({ search: (old) => ({ ...old, ...changes }), replace: true });
  return (
    <div className={classes.filters}>
      <NativeSelect
        label={t("log.kind")}
        data={[
          { value: "", label: t("log.anyKind") },
          ...EVENT_KINDS.map((kind) => ({ value: kind, label: t(`log.kinds.${kind}`) })),
        ]}
        value={value.kind ?? ""}
        onChange={(event) => change({ kind: EVENT_KINDS[event.currentTarget.selectedIndex - 1] })}
      />
      <FilterInput
        label={t("log.actor")}
        value={value.actor}
        onChange={(actor) => change({ actor })}
      />
      <FilterInput label={t("log.text")} value={value.text} onChange={(text) => change({ text })} />
      {(["since", "until"] as const).map((edge) => (
        <TimeInput
          key={edge}
          miw={200}
          label={t(`log.${edge}`)}
          value={value[edge]}
          onChange={(moment) => change({ [edge]: moment ?? undefined })}
        />
      ))}
    </div>
  );
}
