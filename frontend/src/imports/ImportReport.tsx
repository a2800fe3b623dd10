import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { RoleIcon } from "../entity/EntityLink";
import { kindLabel } from "../entity/labels";
import { graphql } from "../gql";
import { useFormat } from "../i18n/useFormat";
import { describeMistake } from "../ui/describeError";
import { Muted } from "../ui/Facts";
import { InlineError } from "../ui/States";
import table from "../ui/table.module.css";
import { ChangedCells } from "./ChangedCells";
import classes from "./imports.module.css";
import type { Report } from "./useImport";

const COUNTS = ["created", "updated", "unchanged", "deleted", "invalid"] as const;

/** What an import did, or would do, and all that was wrong with its file. */
export function ImportReport({ report }: { report: Report }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { failure, problems, warnings, typesChanged } = report;
  const counts = COUNTS.filter((name, position) => position < 3 || report[name] > 0);
  return (
    <>
      {failure && (
        <InlineError>
          {report.invalid > 0
            ? t("imports.refused", { count: report.invalid })
            : describeMistake(failure, t)}
        </InlineError>
      )}
      {!failure && (
        <dl className={classes.counts}>
          {counts.map((name) => (
            <div key={name} data-count={name}>
              <dt>{t(`imports.counts.${name}`)}</dt>
              <dd>{format.number(report[name])}</dd>
            </div>
          ))}
        </dl>
      )}
      {!failure && report.byType.length > 0 && <Kinds counts={report.byType} />}
      {!failure && typesChanged.length > 0 && (
        <details>
          <summary>{t("imports.typesChanged", { count: typesChanged.length })}</summary>
          <Muted>{typesChanged.join(", ")}</Muted>
        </details>
      )}
      {problems.length > 0 && <Problems report={report} />}
      {warnings.length > 0 && (
        <details className={classes.warnings} open={warnings.length <= 3}>
          <summary>{t("imports.warnings", { count: warnings.length })}</summary>
          <ul>
            {warnings.map(({ message, count }) => (
              <li key={message}>
                {message} {count > 1 && <Muted>× {format.number(count)}</Muted>}
              </li>
            ))}
          </ul>
        </details>
      )}
      {report.cells.length > 0 && <ChangedCells cells={report.cells} total={report.changedCells} />}
    </>
  );
}

const TypeRolesDocument = graphql(`
  query ImportedTypeRoles {
    types(category: ENTITY) { nodes { name role } }
  }
`);

/** The counts by what things are to people, rather than by their types' names. */
function Kinds({ counts }: { counts: Report["byType"] }) {
  const { t } = useTranslation();
  const format = useFormat();
  const [{ data, fetching }] = useQuery({ query: TypeRolesDocument });
  if (fetching) return null;
  const roles = new Map(data?.types.nodes.map(({ name, role }) => [name, role]));
  const kinds = new Map<string, { role: ReturnType<typeof roles.get>; count: number }>();
  for (const { typeName, count } of counts) {
    const role = roles.get(typeName) ?? null;
    const label = kindLabel({ role, typeName }, t);
    kinds.set(label, { role, count: count + (kinds.get(label)?.count ?? 0) });
  }
  return (
    <ul className={classes.kinds} aria-label={t("imports.kinds")}>
      {[...kinds]
        .sort(([, a], [, b]) => b.count - a.count)
        .map(([label, { role, count }]) => (
          <li key={label}>
            <RoleIcon of={role} size={14} />
            {label} <Muted>{format.number(count)}</Muted>
          </li>
        ))}
    </ul>
  );
}

function Problems({ report: { problems, invalid } }: { report: Report }) {
  const { t } = useTranslation();
  return (
    <div className={classes.listing}>
      <h3>{t("imports.problems")}</h3>
      <table className={table.table} aria-label={t("imports.problems")}>
        <thead>
          <tr>
            <th scope="col" className={classes.place}>
              {t("imports.place")}
            </th>
            <th scope="col">{t("imports.problem")}</th>
          </tr>
        </thead>
        <tbody>
          {[...problems.entries()].map(([position, problem]) => (
            <tr key={position}>
              <td>
                {problem.place.replace(/^row (\d+)$/, (_, row) => t("imports.rowNumber", { row }))}
              </td>
              <td>{describeMistake(problem, t)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {invalid > problems.length && (
        <Muted>{t("paging.shown", { shown: problems.length, total: invalid })}</Muted>
      )}
    </div>
  );
}
