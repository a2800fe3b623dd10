import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useFormat } from "../i18n/useFormat";
import { CardFooter } from "../ui/Card";
import tables from "../ui/table.module.css";
import classes from "./browse.module.css";
import type { TreeItem } from "./OutlineTree";

const PAGE = 50;

export type CountedItem = TreeItem & { description?: string | null };

type Props = {
  label: string;
  counted: string;
  rows: { item: CountedItem; depth?: number }[];
  isTag?: boolean;
};

/** A hierarchy at a glance: what each item means, and a bar for how much it is used. */
export function CountTable({ label, counted, rows, isTag }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const [shown, setShown] = useState(PAGE);
  const most = rows.reduce((max, { item }) => Math.max(max, item.count ?? 0), 1);
  return (
    <>
      <table className={`${tables.table} ${classes.counts}`} aria-label={label} data-tag={isTag}>
        <thead>
          <tr>
            <th scope="col">{t("actions.name")}</th>
            <th scope="col" data-column="meaning">
              {t("browse.meaning")}
            </th>
            <th scope="col" data-number>
              {counted}
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map(({ item, depth = 0 }) => (
            <tr key={item.id}>
              <th scope="row">
                <Link {...item.link} style={{ marginLeft: depth * 20 }}>
                  <item.icon size={14} />
                  {item.label}
                </Link>
              </th>
              <td data-column="meaning">{item.description}</td>
              <td data-number>
                {typeof item.count === "number" && (
                  <div className={classes.usage}>
                    {format.number(item.count)}
                    <span>
                      <span style={{ width: `${(100 * item.count) / most}%` }} />
                    </span>
                  </div>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <CardFooter>
          {t("paging.shown", { shown, total: rows.length })}
          <Button variant="default" onClick={() => setShown(shown + PAGE)}>
            {t("paging.more")}
          </Button>
        </CardFooter>
      )}
    </>
  );
}
