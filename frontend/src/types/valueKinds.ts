import type { TFunction } from "i18next";
import { peel } from "../entity/values/valueTypes";

export const PRIMITIVES = [
  "string",
  "boolean",
  "date",
  "int",
  "long",
  "double",
  "bigdecimal",
  "byte",
  "short",
  "float",
  "biginteger",
] as const;

const isPrimitive = (name: string): name is (typeof PRIMITIVES)[number] =>
  PRIMITIVES.some((primitive) => primitive === name);

/** The type of the innermost values. */
export function coreOf(typeName: string): string {
  const { item } = peel(typeName);
  return item ? coreOf(item) : typeName;
}

export function describeValueType(typeName: string, t: TFunction): string {
  const { key, item } = peel(typeName);
  if (!item) return isPrimitive(typeName) ? t(`types.primitives.${typeName}`) : typeName;
  const inner = describeValueType(item, t);
  return key
    ? t("types.mapOf", { key: describeValueType(key, t), item: inner })
    : t("types.listOf", { item: inner });
}
