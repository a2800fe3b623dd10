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
import { DIALECT_NAMES } from "./dialects";
import classes from "./imports.module.css";
import type { Report } from "./useImport";

const COUNTS = ["created", "updated", "unchanged", "deleted", "removed", "invalid"] as const;

/** What an import did, or would do, and all that was wrong with its file. */
export function ImportReport({ report }: { report: Report }) {
  const { t } = useTranslation("imports");
  const { t: common } = useTranslation();
  const format = useFormat();
  const { failure, problems, warnings, typesChanged, dialect, system } = report;
  const counts = COUNTS.filter((name, position) => position < 3 || report[name] > 0);
  return (
    <>
      {failure && (
        <InlineError>
          {report.invalid > 0 && !dialect
            ? t("refused", { count: report.invalid })
            : describeMistake(failure, common)}
        </InlineError>
      )}
      {dialect && system && <p>{t("readAs", { dialect: DIALECT_NAMES[dialect], system })}</p>}
      {!failure && (
        <dl className={classes.counts}>
          {counts.map((name) => (
            <div key={name} data-count={name}>
              <dt>
                {t(dialect && name === "invalid" ? "imports.notUnderstood" : `counts.${name}`)}
              </dt>
              <dd>{format.number(report[name])}</dd>
            </div>
          ))}
        </dl>
      )}
      {!failure && report.byType.length > 0 && <Kinds counts={report.byType} />}
      {!failure && typesChanged.length > 0 && (
        <details>
          <summary>{t("typesChanged", { count: typesChanged.length })}</summary>
          <Muted>{typesChanged.join(", ")}</Muted>
        </details>
      )}
      {problems.length > 0 && <Problems report={report} />}
      {warnings.length > 0 && (
        <details className={classes.warnings} open={warnings.length <= 3}>
          <summary>{t("warnings", { count: warnings.length })}</summary>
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
  const { t } = useTranslation("imports");
  const { t: common } = useTranslation();
  const format = useFormat();
  const [{ data, fetching }] = useQuery({ query: TypeRolesDocument });
  if (fetching) return null;
  const roles = new Map(data?.types.nodes.map(({ name, role }) => [name, role]));
  const kinds = new Map<string, { role: ReturnType<typeof roles.get>; count: number }>();
  for (const { typeName, count } of counts) {
    const role = roles.get(typeName) ?? null;
    const label = kindLabel({ role, typeName }, common);
    kinds.set(label, { role, count: count + (kinds.get(label)?.count ?? 0) });
  }
  return (
    <ul className={classes.kinds} aria-label={t("kinds")}>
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

function Problems({ report: { problems, invalid, dialect } }: { report: Report }) {
  const { t } = useTranslation("imports");
  const { t: common } = useTranslation();
  const title = t(dialect ? "imports.notUnderstood" : "problems");
  return (
    <div className={classes.listing}>
      <h3>{title}</h3>
      {dialect && <Muted>{t("restGoesOn")}</Muted>}
      <table className={table.table} aria-label={title}>
        <thead>
          <tr>
            <th scope="col" className={classes.place} data-wide={dialect ?? undefined}>
              {t("place")}
            </th>
            <th scope="col">{t("problem")}</th>
          </tr>
        </thead>
        <tbody>
          {[...problems.entries()].map(([position, problem]) => (
            <tr key={position}>
              <td>{problem.place.replace(/^row (\d+)$/, (_, row) => t("rowNumber", { row }))}</td>
              <td>{dialect ? problem.message : describeMistake(problem, common)}</td>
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
