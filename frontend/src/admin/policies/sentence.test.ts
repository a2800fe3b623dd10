import { createInstance } from "i18next";
import { expect, test } from "vitest";
import { LANGUAGES, type Language } from "../../i18n/languages";
import { NEW_POLICY, type PolicyDraft, toInput } from "./draft";
import { sentenceOf } from "./sentence";

async function say(policy: Partial<PolicyDraft>, language: Language = "en") {
  const { load, parts } = LANGUAGES[language];
  const i18n = createInstance();
  await i18n.init({
    lng: language,
    fallbackNS: "translation",
    interpolation: { escapeValue: false },
    resources: { [language]: { translation: await load(), admin: await parts.admin() } },
  });
  return sentenceOf({ ...NEW_POLICY, ...policy }, { t: i18n.getFixedT(null, "admin"), language });
}

const hiding: Partial<PolicyDraft> = {
  actions: ["SEE", "EXPORT"],
  except: { users: [], groups: ["HR"], roles: ["steward"] },
  selection: { ...NEW_POLICY.selection, types: ["Table"], classifications: ["PII", "Secret"] },
};

test("says whom a policy binds and what it selects", async () => {
  expect(await say(hiding)).toBe(
    "Forbids everyone (except the group “HR” and the role “Steward”) to see or export anything that is of the type “Table” and is tagged “PII” or “Secret”.",
  );
  expect(await say(hiding, "zh-CN")).toBe(
    "禁止所有人（用户组“HR”和角色“数据管家”除外）查看或导出类型为“Table”且带有标签“PII”或“Secret”的对象。",
  );
});

test("names what is masked", async () => {
  expect(await say({ effect: "MASK", attributes: ["$code", "location"] })).toBe(
    "Masks code and location of anything, for everyone.",
  );
});

test("sends only what the effect takes", () => {
  const draft: PolicyDraft = { ...NEW_POLICY, attributes: ["$code"] };
  expect(toInput(draft)).toMatchObject({ actions: ["SEE"], attributes: [] });
  expect(toInput({ ...draft, effect: "MASK" })).toMatchObject({
    actions: [],
    attributes: ["$code"],
  });
  expect(toInput({ ...draft, effect: "LOG" })).toMatchObject({ actions: [], attributes: [] });
});
