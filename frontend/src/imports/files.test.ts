import { expect, test } from "vitest";
import { guessEncoding } from "./files";

test.each([
  ["terms.csv", [0xe6, 0x9c, 0xaf, 0xe8, 0xaf, 0xad], undefined],
  ["terms.csv", [0xff, 0xfe, 0x2f, 0x67], undefined],
  ["TERMS.CSV", [0xca, 0xf5, 0xd3, 0xef], "GB18030"],
  ["terms.csv", [0x63, 0x61, 0x66, 0xe9, 0x2c], "windows-1252"],
  ["terms.xlsx", [0xca, 0xf5], undefined],
])("%s with the bytes %j is tried as %s", async (name, bytes, encoding) => {
  expect(await guessEncoding(new File([new Uint8Array(bytes)], name))).toBe(encoding);
});
