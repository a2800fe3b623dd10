import { expect, test } from "vitest";
import { humanize } from "./labels";

test.each([
  ["hdfs_path", "HDFS path"],
  ["lastAccessTime", "Last access time"],
  ["queryId", "Query ID"],
  ["__internal", "Internal"],
  ["数据产品", "数据产品"],
])("%s reads as %s", (identifier, words) => {
  expect(humanize(identifier)).toBe(words);
});
