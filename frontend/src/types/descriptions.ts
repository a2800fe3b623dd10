import { DESCRIPTIONS } from "./texts/descriptions.zh-CN";

/** The server describes its built-in types in English only. */
export function typeDescription(
  { description }: { description?: string | null },
  language: string,
) {
  return (description && language === "zh-CN" && DESCRIPTIONS.get(description)) || description;
}
