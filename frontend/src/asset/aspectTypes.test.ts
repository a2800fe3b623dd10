import { expect, test } from "vitest";
import { aspectsFor, lineOf } from "./aspectTypes";

test("an aspect offers the attributes that are for any type, or for an ancestor", () => {
  const line = lineOf("table", [
    { name: "table", superTypes: [{ name: "DataSet" }] },
    { name: "DataSet", superTypes: [{ name: "Asset" }] },
  ]);
  const anywhere = { entityTypes: [] };
  const onAssets = { entityTypes: ["Asset"] };
  const onJobs = { entityTypes: ["Process"] };
  const aspects = [
    { isBuiltIn: false, attributes: [anywhere, onAssets, onJobs] },
    { isBuiltIn: false, attributes: [onJobs] },
    { isBuiltIn: true, attributes: [anywhere] },
  ];
  expect(aspectsFor(aspects, line)).toEqual([
    { isBuiltIn: false, attributes: [anywhere, onAssets] },
  ]);
});
