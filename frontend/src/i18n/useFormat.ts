import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { elapsed } from "./elapsed";

/** Numbers, times and the names of languages as the chosen language writes them. */
export function useFormat() {
  const { language } = useTranslation().i18n;
  return useMemo(() => {
    const moment = (options: Intl.DateTimeFormatOptions) => (text: string) => {
      const time = new Date(text);
      return Number.isNaN(time.getTime()) ? text : time.toLocaleString(language, options);
    };
    return {
      number: (value: number) => value.toLocaleString(language),
      time: moment({ dateStyle: "medium", timeStyle: "short" }),
      date: moment({ dateStyle: "medium" }),
      ago: (text: string) =>
        new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(
          ...elapsed(Date.now() - Date.parse(text)),
        ),
      language(tag: string) {
        try {
          const names = new Intl.DisplayNames(language, { type: "language" });
          return names.of(tag === "zh-CN" ? "zh" : tag) ?? tag;
        } catch {
          return tag;
        }
      },
    };
  }, [language]);
}
