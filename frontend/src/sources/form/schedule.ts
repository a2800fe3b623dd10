export const RHYTHMS = ["none", "hourly", "daily", "weekly", "cron"] as const;
/** As cron counts them, starting on Monday. */
export const WEEKDAYS = ["1", "2", "3", "4", "5", "6", "0"];

const HOURLY = "0 * * * *";

type Schedule = { cron: string; timeZone: string };

export type ScheduleDraft = Schedule & {
  rhythm: (typeof RHYTHMS)[number];
  time: string;
  weekday: string;
};

export function scheduleDraftOf(schedule?: Schedule | null): ScheduleDraft {
  const { cron, timeZone } = schedule ?? {
    cron: "0 2 * * *",
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  const draft = { cron, timeZone, time: "02:00", weekday: "1" };
  if (!schedule) return { ...draft, rhythm: "none" };
  if (cron === HOURLY) return { ...draft, rhythm: "hourly" };
  const [, minute, hour, weekday] = cron.match(/^(\d\d?) (\d\d?) \* \* ([*0-6])$/) ?? [];
  if (!minute || !hour || !weekday) return { ...draft, rhythm: "cron" };
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (weekday === "*") return { ...draft, rhythm: "daily", time };
  return { ...draft, rhythm: "weekly", time, weekday };
}

export function scheduleOf({
  rhythm,
  time,
  weekday,
  cron,
  timeZone,
}: ScheduleDraft): Schedule | null {
  if (rhythm === "none") return null;
  const [hour, minute] = time.split(":").map(Number);
  const crons = {
    hourly: HOURLY,
    daily: `${minute} ${hour} * * *`,
    weekly: `${minute} ${hour} * * ${weekday}`,
    cron: cron.trim(),
  };
  return { cron: crons[rhythm], timeZone };
}

/** 2023 began on a Sunday. */
export const weekdayName = (weekday: string, language: string) =>
  new Date(2023, 0, 1 + Number(weekday)).toLocaleDateString(language, { weekday: "long" });
