import { Button, Checkbox } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { titleOf } from "../../entity/labels";
import { graphql } from "../../gql";
import type { SuggestionRowFragment } from "../../gql/graphql";
import { useAbilities } from "../../session/useAbilities";
import { Muted } from "../../ui/Facts";
import section from "../../ui/section.module.css";
import table from "../../ui/table.module.css";
import { AssetCell } from "../AssetCell";
import classes from "../stewardship.module.css";
import { Reasons } from "./Reasons";
import { useDecisions } from "./useDecisions";

graphql(`
  fragment SuggestionRow on TagSuggestion { ...Suggestion entity { ...PickerOption } }
`);

const keyOf = ({ entity, typeName }: SuggestionRowFragment) => `${entity.id} ${typeName}`;

export function SuggestionTable({ rows, total }: { rows: SuggestionRowFragment[]; total: number }) {
  const { t } = useTranslation("stewardship");
  const { canTag } = useAbilities();
  const { accept, dismiss, busy } = useDecisions();
  const [ticked, setTicked] = useState<string[]>([]);
  // Someone else may have decided on one that is ticked here.
  const chosen = rows.filter((row) => ticked.includes(keyOf(row)));
  const hasAll = chosen.length === rows.length;

  const toggle = (key: string) =>
    setTicked(ticked.includes(key) ? ticked.filter((it) => it !== key) : [...ticked, key]);
  const deciding = (decide: typeof accept | typeof dismiss) => ({
    disabled: chosen.length === 0,
    onClick: async () => !busy && (await decide(chosen)) && setTicked([]),
  });

  return (
    <>
      <div className={section.toolbar}>
        {canTag && (
          <Checkbox
            label={t("suggestions.selectAll")}
            checked={hasAll}
            indeterminate={chosen.length > 0 && !hasAll}
            onChange={() => setTicked(hasAll ? [] : rows.map(keyOf))}
          />
        )}
        <p role="status">
          <Muted>
            {chosen.length > 0
              ? t("suggestions.selected", { selected: chosen.length, total })
              : t("suggestions.count", { count: total })}
          </Muted>
        </p>
        {canTag && (
          <div>
            <Button {...deciding(accept)}>{t("suggestions.accept")}</Button>
            <Button variant="default" {...deciding(dismiss)}>
              {t("suggestions.dismiss")}
            </Button>
          </div>
        )}
      </div>
      <table className={`${table.table} ${classes.rows}`} aria-label={t("suggestions.title")}>
        <thead>
          <tr>
            {canTag && <td className={classes.tick} />}
            <th scope="col" className={classes.asset}>
              {t("roles.COLUMN")}
            </th>
            <th scope="col" className={classes.tag}>
              {t("suggestions.tag")}
            </th>
            <th scope="col">{t("suggestions.why")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {canTag && (
                <td className={classes.tick}>
                  <Checkbox
                    aria-label={t("suggestions.select", {
                      tag: row.typeName,
                      name: titleOf(row.entity),
                    })}
                    checked={ticked.includes(keyOf(row))}
                    onChange={() => toggle(keyOf(row))}
                  />
                </td>
              )}
              <AssetCell entity={row.entity} />
              <td className={classes.tag}>{row.typeName}</td>
              <td>
                <Reasons suggestion={row} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
