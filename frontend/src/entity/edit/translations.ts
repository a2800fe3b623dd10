import type { TranslationInput } from "../../gql/graphql";
import { LANGUAGES } from "../../i18n/languages";

export type Translation = { language: string; name?: string | null; description?: string | null };

export type TranslationRow = { language: string; name: string; description: string };

/** A row for each language of the app, and for any other that the entity already has. */
export function translationRows(translations: Translation[]): TranslationRow[] {
  const languages = new Set([...Object.keys(LANGUAGES), ...translations.map((it) => it.language)]);
  return [...languages].map((language) => {
    const known = translations.find((it) => it.language === language);
    return { language, name: known?.name ?? "", description: known?.description ?? "" };
  });
}

/** Only the texts that differ, so that what others changed meanwhile stays. */
export function changedTranslations(from: TranslationRow[], to: TranslationRow[]) {
  return to.flatMap((row, position): TranslationInput[] => {
    const changed = (field: "name" | "description") =>
      row[field] === from[position]?.[field] ? undefined : row[field].trim();
    const [name, description] = [changed("name"), changed("description")];
    return (name ?? description) === undefined
      ? []
      : [{ language: row.language, name, description }];
  });
}
