import { useMemo } from "react";
import { useTranslation } from "react-i18next";

/** Numbers and times as the chosen language writes them. */
export function useFormat() {
  const { language } = useTranslation().i18n;
  return useMemo(
    () => ({
      number: (value: number) => value.toLocaleString(language),
      time(text: string) {
        const time = new Date(text);
        if (Number.isNaN(time.getTime())) return text;
        return time.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
      },
    }),
    [language],
  );
}
