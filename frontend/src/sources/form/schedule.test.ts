import { expect, test } from "vitest";
import { scheduleDraftOf, scheduleOf, weekdayName } from "./schedule";

test.each([
  ["0 * * * *", { rhythm: "hourly" }],
  ["5 2 * * *", { rhythm: "daily", time: "02:05" }],
  ["30 23 * * 0", { rhythm: "weekly", time: "23:30", weekday: "0" }],
  ["15 * * * *", { rhythm: "cron" }],
  ["0 2 * * 1-5", { rhythm: "cron" }],
])("%s is shown as %j, and saved unchanged", (cron, shown) => {
  const schedule = { cron, timeZone: "Asia/Shanghai" };
  expect(scheduleDraftOf(schedule)).toMatchObject(shown);
  expect(scheduleOf(scheduleDraftOf(schedule))).toEqual(schedule);
});

test("no schedule stays none", () => {
  expect(scheduleOf(scheduleDraftOf(null))).toBeNull();
});

test("cron's day 0 is Sunday", () => {
  expect(weekdayName("0", "en")).toBe("Sunday");
});
