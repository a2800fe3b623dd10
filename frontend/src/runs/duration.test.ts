import { expect, test } from "vitest";
import { formatDuration } from "./duration";

test.each([
  [0, "0 sec"],
  [0.043, "0.04 sec"],
  [2.46, "2.5 sec"],
  [59.7, "1 min"],
  [95, "1 min 35 sec"],
  [3605, "1 hr"],
  [90_125, "25 hr 2 min"],
])("%d seconds read as %s", (seconds, text) => {
  expect(formatDuration(seconds, "en")).toBe(text);
});
