import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { SchemaChangeRowFragment } from "../gql/graphql";
import { CardFooter } from "../ui/Card";
import { ToneChip } from "../ui/ToneChip";
import table from "../ui/table.module.css";
import classes from "./sources.module.css";

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;
const TONES = { ADDED: "good", REMOVED: "bad", RETYPED: "warning", RENAMED: "warning" } as const;

type Props = {
  label: string;
  changes: SchemaChangeRowFragment[];
  /** There may have been more than were kept. */
  total?: number;
  linked?: boolean;
};

export function ChangeTable({ label, changes, total = changes.length, linked }: Props) {
  const { t } = useTranslation("sources");
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const shown = changes.slice(0, limit);
  return (
    <>
      <table className={`${table.table} ${classes.changes}`} aria-label={label}>
        <thead>
          <tr>
            <th>{t("changes.kind")}</th>
            <th>{t("changes.what")}</th>
            <th>{t("changes.type")}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ kind, entityId, qualifiedName, oldName, oldType, newType }) => (
            <tr key={`${kind} ${qualifiedName}`}>
              <td>
                <ToneChip tone={TONES[kind]}>{t(`changes.kinds.${kind}`)}</ToneChip>
              </td>
              <td className={classes.code}>
                {linked && entityId ? (
                  <Link to="/asset/$id" params={{ id: entityId }} className={classes.link}>
                    {qualifiedName}
                  </Link>
                ) : (
                  qualifiedName
                )}
                {oldName && <p className={classes.note}>{t("changes.was", { name: oldName })}</p>}
              </td>
              <td className={classes.code}>{[oldType, newType].filter(Boolean).join(" → ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < total && (
        <CardFooter>
          {t("paging.shown", { shown: shown.length, total })}
          {shown.length < changes.length && (
            <Button variant="default" onClick={() => setLimit(limit + MORE_SHOWN)}>
              {t("paging.more")}
            </Button>
          )}
        </CardFooter>
      )}
    </>
  );
}
