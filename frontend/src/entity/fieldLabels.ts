import type { TFunction } from "i18next";
import { humanize, typeLabel } from "./labels";

/** Common built-in fields have a translation; any other name is its author's own wording. */
export function fieldLabel(name: string, t: TFunction): string {
  const known: Record<string, string> = t("fields", { returnObjects: true });
  return (Object.hasOwn(known, name) && known[name]) || humanize(name);
}

/** The far end of a plain reference has no name of its own, and arrives as `Type.attribute`. */
export function relationLabel(name: string, t: TFunction): string {
  const [type, attribute] = name.split(".");
  if (!type || !attribute) return fieldLabel(name, t);
  return t("asset.referencedBy", { kind: typeLabel(type, t), field: fieldLabel(attribute, t) });
}
