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
    { builtIn: false, attributes: [anywhere, onAssets, onJobs] },
    { builtIn: false, attributes: [onJobs] },
    { builtIn: true, attributes: [anywhere] },
  ];
  expect(aspectsFor(aspects, line)).toEqual([{ builtIn: false, attributes: [anywhere, onAssets] }]);
});
