import { Button, Stack } from "@mantine/core";
import { ChevronDown, History } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useFormat } from "../i18n/useFormat";
import { toLocalInput } from "../ui/localTime";
import { PopoverButton } from "../ui/PopoverButton";
import { TimeInput } from "../ui/TimeInput";
import classes from "./history.module.css";

const DAY_MS = 86_400_000;
const SHORTCUTS = { day: 1, week: 7, month: 30 };

type Props = { asOf: string | undefined; onChange: (asOf: string | undefined) => void };

export function AsOfPicker({ asOf, onChange }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const label = asOf ? t("history.asOf", { time: format.date(asOf) }) : t("history.asOfNow");
  const button = (
    <Button
      variant={asOf ? "light" : "default"}
      className={classes.asOfButton}
      aria-label={label}
      leftSection={<History />}
      rightSection={<ChevronDown size={14} />}
    >
      {label}
    </Button>
  );
  return (
    <PopoverButton button={button} position="bottom-end" width={280}>
      {(close) => (
        <Choices
          asOf={asOf}
          onChange={(chosen) => {
            close();
            onChange(chosen);
          }}
        />
      )}
    </PopoverButton>
  );
}

function Choices({ asOf, onChange }: Props) {
  const { t } = useTranslation();
  const [moment, setMoment] = useState(asOf ?? null);
  const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();
  const choice = { variant: "subtle", color: "var(--text)", justify: "start" };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (moment) onChange(moment);
      }}
    >
      <Stack gap={0}>
        <Button {...choice} onClick={() => onChange(undefined)}>
          {t("history.shortcuts.now")}
        </Button>
        {(["day", "week", "month"] as const).map((name) => (
          <Button key={name} {...choice} onClick={() => onChange(daysAgo(SHORTCUTS[name]))}>
            {t(`history.shortcuts.${name}`)}
          </Button>
        ))}
      </Stack>
      <Stack gap="sm" p="xs" mt="xs">
        <TimeInput
          label={t("history.pickTime")}
          max={toLocalInput(daysAgo(0))}
          value={moment}
          onChange={setMoment}
        />
        <Button type="submit" disabled={!moment}>
          {t("history.showThen")}
        </Button>
      </Stack>
    </form>
  );
}
