import { expect, test } from "vitest";
import { countIn, formatSize } from "./figures";

test.each([
  ["0", 0],
  ["5000000000", 5e9],
  ["-1", undefined],
  ["", undefined],
  ["many", undefined],
  [undefined, undefined],
])("the parameter %j counts as %s", (numRows, count) => {
  expect(countIn({ numRows }, "numRows")).toBe(count);
});

test.each([
  [0, "0 B"],
  [1023, "1,023 B"],
  [1536, "1.5 KiB"],
  [2 ** 20 - 1, "1 MiB"],
  [2 ** 60, "1,024 PiB"],
])("%d bytes are written %s", (bytes, written) => {
  expect(formatSize(bytes, "en")).toBe(written);
});
