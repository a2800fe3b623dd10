import { expect, test } from "vitest";
import { en } from "./en";
import { LANGUAGES, pickLanguage } from "./languages";
import { zhCN } from "./zh-CN";

/** Each message's placeholders, by key. Chinese has no singular, so those are left out. */
function placeholders(catalog: object, prefix = ""): Record<string, string[]> {
  const found: Record<string, string[]> = {};
  for (const [key, value] of Object.entries(catalog)) {
    if (typeof value !== "string") Object.assign(found, placeholders(value, `${prefix}${key}.`));
    else if (!key.endsWith("_one")) found[prefix + key] = (value.match(/{{.*?}}/g) ?? []).sort();
  }
  return found;
}

test("Chinese has every English message, with the same placeholders", async () => {
  expect(placeholders(zhCN)).toEqual(placeholders(en));
  const partsOf = ({ parts }: (typeof LANGUAGES)["en" | "zh-CN"]) =>
    Promise.all(Object.values(parts).map(async (load) => placeholders(await load())));
  expect(await partsOf(LANGUAGES["zh-CN"])).toEqual(await partsOf(LANGUAGES.en));
});

test.each([
  [["zh-Hans-SG", "en"], "zh-CN"],
  [["", "de", "zh"], "zh-CN"],
  [["en-GB", "zh-CN"], "en"],
  [["fr"], "en"],
])("the wishes %j get %s", (wishes, language) => {
  expect(pickLanguage(wishes)).toBe(language);
});
