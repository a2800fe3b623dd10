import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import * as v from "valibot";
import { Muted } from "../../ui/Facts";

const CLAUSE_KINDS = ["join", "filter", "group", "sort"] as const;

/** A filter's kind in the reader's words. Any other clause is named by its author. */
export function clauseKind(name: string, t: TFunction): string {
  const kind = CLAUSE_KINDS.find((it) => it === name);
  return kind ? t(`sql.clauses.${kind}`) : name;
}

/** The structs that imports of SQL write. A value comes without its type, so its shape must tell. */
export const SqlValue = v.union([
  v.strictObject({ name: v.string(), expression: v.string(), line: v.number() }),
  v.strictObject({ columns: v.array(v.string()), table: v.string() }),
]);

export function SqlValueView({ value }: { value: v.InferOutput<typeof SqlValue> }) {
  const { t } = useTranslation();
  if ("table" in value) return <code>{`${value.columns.join(", ")} → ${value.table}`}</code>;
  return (
    <span>
      <Muted>{clauseKind(value.name, t)}</Muted> <code>{value.expression}</code>{" "}
      <Muted>{t("sql.line", { line: value.line })}</Muted>
    </span>
  );
}
