import * as v from "valibot";
import { expect, test } from "vitest";
import { formatQueryString, listParam, param, parseQueryString } from "./queryString";

test.each(["2024", "true", '"quoted"', "a&b=c", "净销售额"])("keeps the text %s as text", (q) => {
  expect(parseQueryString(formatQueryString({ q }))).toEqual({ q });
});

test("repeats a name for a list, and leaves out what is unset", () => {
  expect(formatQueryString({ tag: ["a", "b"], role: [], q: undefined })).toBe("?tag=a&tag=b");
  expect(formatQueryString({})).toBe("");
});

test("reads one value as a list, and drops nonsense", () => {
  const schema = v.object({ tag: listParam(v.string()), tab: param(v.picklist(["code"])) });
  expect(v.parse(schema, parseQueryString("?tag=a&tab=x"))).toEqual({ tag: ["a"], tab: undefined });
});
