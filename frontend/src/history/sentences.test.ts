import { createInstance } from "i18next";
import { expect, test } from "vitest";
import type { ChangeDetailFragment, ChangeKind } from "../gql/graphql";
import { en } from "../i18n/en";
import { sentencesOf } from "./sentences";

const t = await createInstance().init({
  lng: "en",
  resources: { en: { translation: en } },
  interpolation: { escapeValue: false },
});
const say = (...details: ChangeDetailFragment[]) =>
  sentencesOf(details, { t, language: () => "Chinese" });

const detail = (
  kind: ChangeKind,
  name: string,
  oldValue: unknown = null,
  newValue: unknown = 1,
) => ({
  kind,
  name,
  oldValue,
  newValue,
  other: null,
});

test.each([
  [detail("UPDATED", "userDescription"), "Set “Description”"],
  [detail("UPDATED", "rowCount", 1, 2), "Changed “Rows”"],
  [detail("ASPECT_CHANGED", "$translatedNames.zh-CN", "旧", null), "Cleared “Name in Chinese”"],
  [detail("ASPECT_CHANGED", "$labels.v1.2"), "Added the label v1.2"],
  [detail("ASPECT_CHANGED", "generic_lifecycle.state", null, "CERTIFIED"), "Marked as Certified"],
  [detail("ASPECT_CHANGED", "generic_retention.days", 30, 90), "Changed “Retention / Days”"],
  [detail("ASPECT_CHANGED", "data_quality.checkedBy"), "Set “Data quality / Checked by”"],
])("%o is put in words", (given, text) => {
  expect(say(given).map((sentence) => sentence.text)).toEqual([text]);
});

test("links of one name share a line", () => {
  const column = (id: string): ChangeDetailFragment => ({
    ...detail("LINK_ADDED", "columns"),
    other: {
      id,
      name: id,
      role: "COLUMN",
      typeName: "any",
      status: "ACTIVE",
      displayName: null,
      parent: null,
    },
  });
  const lines = say(column("a"), detail("TAG_ADDED", "PII"), column("b"));
  expect(lines.map(({ others, tag }) => tag ?? others?.map(({ id }) => id))).toEqual([
    ["a", "b"],
    "PII",
  ]);
});

test("a rename does not also tell of the qualified name that followed it", () => {
  const lines = say(
    detail("RENAMED", "qualifiedName", "d.a", "d.b"),
    detail("RENAMED", "name", "a", "b"),
  );
  expect(lines.map(({ values }) => values)).toEqual([{ was: "a", is: "b" }]);
});
