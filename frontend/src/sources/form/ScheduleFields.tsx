import { NativeSelect, TextInput } from "@mantine/core";
import type { ChangeEvent } from "react";
import { useTranslation } from "react-i18next";
import classes from "../sources.module.css";
import { RHYTHMS, type ScheduleDraft, WEEKDAYS, weekdayName } from "./schedule";

type Props = { value: ScheduleDraft; onChange: (value: ScheduleDraft) => void };

export function ScheduleFields({ value: draft, onChange }: Props) {
  const { t, i18n } = useTranslation("sources");
  const { rhythm } = draft;
  // The browser's list leaves out other names of a zone, its own among them at times.
  const zones = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone"), draft.timeZone])];
  const field = (name: keyof ScheduleDraft) => ({
    label: t(`schedule.${name}`),
    value: draft[name],
    onChange: (event: ChangeEvent<{ value: string }>) =>
      onChange({ ...draft, [name]: event.target.value }),
  });
  return (
    <div className={classes.columns}>
      <NativeSelect
        data={RHYTHMS.map((value) => ({ value, label: t(`schedule.rhythms.${value}`) }))}
        {...field("rhythm")}
      />
      {rhythm === "weekly" && (
        <NativeSelect
          data={WEEKDAYS.map((value) => ({ value, label: weekdayName(value, i18n.language) }))}
          {...field("weekday")}
        />
      )}
      {(rhythm === "daily" || rhythm === "weekly") && (
        <TextInput type="time" required {...field("time")} />
      )}
      {rhythm === "cron" && (
        <TextInput
          description={t("schedule.cronHint")}
          inputWrapperOrder={["label", "input", "description"]}
          required
          spellCheck={false}
          {...field("cron")}
        />
      )}
      {rhythm !== "none" && rhythm !== "hourly" && (
        <NativeSelect data={zones} {...field("timeZone")} />
      )}
    </div>
  );
}
