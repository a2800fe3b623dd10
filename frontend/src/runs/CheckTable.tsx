import { useTranslation } from "react-i18next";
import { feedName } from "../entity/feedNames";
import { graphql } from "../gql";
import type { CheckRowFragment } from "../gql/graphql";
import { Ago } from "../ui/Ago";
import { Card } from "../ui/Card";
import { Count } from "../ui/Count";
import { LongText } from "../ui/LongText";
import table from "../ui/table.module.css";
import { OutcomeChip } from "./OutcomeChip";
import classes from "./runs.module.css";

graphql(`
  fragment CheckRow on DataCheck { name source column state checkedAt message }
`);

/** The server puts the worst result first. */
export function CheckTable({ checks }: { checks: CheckRowFragment[] }) {
  const { t } = useTranslation("runs");
  const title = t("checks.title");
  const header = (
    <>
      <h2>{title}</h2>
      <Count value={checks.length} />
    </>
  );
  return (
    <Card header={header}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className={table.scroller} aria-label={title} tabIndex={0}>
        <table className={`${table.table} ${classes.table}`} aria-label={title}>
          <thead>
            <tr>
              {(["state", "name", "column", "source", "checked"] as const).map((heading) => (
                <th key={heading} scope="col">
                  {t(`checks.${heading}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...checks.entries()].map(([position, check]) => (
              <tr key={position}>
                <td>
                  <OutcomeChip state={check.state}>{t(`checks.states.${check.state}`)}</OutcomeChip>
                </td>
                <th scope="row" data-prose>
                  {check.name}
                  {check.message && (
                    <p className={classes.message}>
                      <LongText text={check.message} />
                    </p>
                  )}
                </th>
                <td>{check.column && <code>{check.column}</code>}</td>
                <td>{feedName(check.source)}</td>
                <td>{check.checkedAt ? <Ago time={check.checkedAt} /> : "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </Card>
  );
}
