import { expect, test } from "vitest";
import { wantedAfter } from "./wanted";

test.each([
  ["", { kind: "source" }],
  ["-- all of them\nFROM ", { kind: "source" }],
  ["hive_table where ", { kind: "member", source: "hive_table", path: [] }],
  ["`my type` as t where t.db.", { kind: "member", source: "my type", path: ["db"] }],
  ["hive_table select name, ", { kind: "member", keywords: expect.arrayContaining(["count()"]) }],
  ["hive_column isa ", { kind: "tag" }],
  ["hive_table where db.name ", { keywords: expect.arrayContaining(["like"]) }],
  ["hive_db where name = 'where' ", { keywords: expect.arrayContaining(["and", "select"]) }],
  ["hive_db orderby name ", { keywords: ["asc", "desc", "limit"] }],
])("after %j", (text, wanted) => {
  expect(wantedAfter(text)).toMatchObject(wanted);
});

test.each(["hive_db where name = ", "hive_db where name = 'a ", "hive_db -- where "])(
  "nothing is offered after %j",
  (text) => {
    expect(wantedAfter(text)).toBeUndefined();
  },
);
