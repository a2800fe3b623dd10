import i18next, { type BackendModule } from "i18next";
import { initReactI18next } from "react-i18next";
import type { en as access } from "../access/texts/en";
import type { en as admin } from "../admin/texts/en";
import type { en as imports } from "../imports/texts/en";
import type { en as integrations } from "../integrations/texts/en";
import type { en as merging } from "../merging/texts/en";
import type { en as metastore } from "../metastore/texts/en";
import type { en as notices } from "../notices/texts/en";
import type { en as runs } from "../runs/texts/en";
import type { en as sources } from "../sources/texts/en";
import type { en as stewardship } from "../stewardship/texts/en";
import type { en } from "./en";

/** Few readers see the texts of the `parts`, so each is a namespace that loads when it is used. */
export const LANGUAGES = {
  en: {
    name: "English",
    shortName: "EN",
    load: async () => (await import("./en")).en,
    parts: {
      access: async () => (await import("../access/texts/en")).en,
      admin: async () => (await import("../admin/texts/en")).en,
      imports: async () => (await import("../imports/texts/en")).en,
      integrations: async () => (await import("../integrations/texts/en")).en,
      merging: async () => (await import("../merging/texts/en")).en,
      metastore: async () => (await import("../metastore/texts/en")).en,
      notices: async () => (await import("../notices/texts/en")).en,
      runs: async () => (await import("../runs/texts/en")).en,
      sources: async () => (await import("../sources/texts/en")).en,
      stewardship: async () => (await import("../stewardship/texts/en")).en,
    },
  },
  "zh-CN": {
    name: "简体中文",
    shortName: "中文",
    load: async () => (await import("./zh-CN")).zhCN,
    parts: {
      access: async () => (await import("../access/texts/zh-CN")).zhCN,
      admin: async () => (await import("../admin/texts/zh-CN")).zhCN,
      imports: async () => (await import("../imports/texts/zh-CN")).zhCN,
      integrations: async () => (await import("../integrations/texts/zh-CN")).zhCN,
      merging: async () => (await import("../merging/texts/zh-CN")).zhCN,
      metastore: async () => (await import("../metastore/texts/zh-CN")).zhCN,
      notices: async () => (await import("../notices/texts/zh-CN")).zhCN,
      runs: async () => (await import("../runs/texts/zh-CN")).zhCN,
      sources: async () => (await import("../sources/texts/zh-CN")).zhCN,
      stewardship: async () => (await import("../stewardship/texts/zh-CN")).zhCN,
    },
  },
};

export type Language = keyof typeof LANGUAGES;

const STORAGE_KEY = "gazetteer-language";

/** The first of the wished languages that we speak. */
export function pickLanguage(wishes: readonly string[]): Language {
  return wishes.find((wish) => /^(en|zh)\b/.test(wish))?.startsWith("zh") ? "zh-CN" : "en";
}

/** Known before its texts have come, and outside any component. */
export const currentLanguage = () =>
  i18next.language ??
  pickLanguage([localStorage.getItem(STORAGE_KEY) ?? "", ...navigator.languages]);

const catalogLoader: BackendModule = {
  type: "backend",
  init() {},
  read(language, namespace, done) {
    const { load, parts } = LANGUAGES[pickLanguage([language])];
    const loaders: Record<string, () => Promise<object>> = parts;
    (loaders[namespace] ?? load)().then(
      (catalog) => done(null, catalog),
      (error) => done(error, false),
    );
  },
};

export async function startI18n() {
  i18next.on("languageChanged", (language) => {
    document.documentElement.lang = language;
  });
  await i18next
    .use(catalogLoader)
    .use(initReactI18next)
    .init({
      lng: currentLanguage(),
      // Otherwise the texts are fetched only after a timer.
      initAsync: false,
      // Each catalog is complete, so only one is loaded.
      fallbackLng: false,
      load: "currentOnly",
      fallbackNS: "translation",
      // React escapes what it draws.
      interpolation: { escapeValue: false },
    });
}

export function chooseLanguage(language: string) {
  localStorage.setItem(STORAGE_KEY, language);
  return i18next.changeLanguage(language);
}

declare module "i18next" {
  interface CustomTypeOptions {
    resources: {
      translation: typeof en;
      access: typeof access;
      admin: typeof admin;
      imports: typeof imports;
      integrations: typeof integrations;
      merging: typeof merging;
      metastore: typeof metastore;
      notices: typeof notices;
      runs: typeof runs;
      sources: typeof sources;
      stewardship: typeof stewardship;
    };
    fallbackNS: "translation";
  }
}
