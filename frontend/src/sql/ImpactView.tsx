import { CircleCheck, Tag, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { EntityLink } from "../entity/EntityLink";
import chips from "../entity/entity.module.css";
import { Owners } from "../entity/Owners";
import { graphql } from "../gql";
import type { ScriptImpactQuery } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { toOptions } from "../imports/reading";
import { Card, CardFooter } from "../ui/Card";
import { Muted } from "../ui/Facts";
import { ErrorState, Loading } from "../ui/States";
import table from "../ui/table.module.css";
import { Problems } from "./Problems";
import classes from "./sql.module.css";
import type { Script } from "./useScript";

const ScriptImpactDocument = graphql(`
  query ScriptImpact($path: String!, $text: String!, $options: SqlOptions, $language: String) {
    sqlImpact(scripts: [{ path: $path, text: $text }], options: $options) {
      changes { kind detail entity { ...EntityTitle } }
      breakCount affectedCount exposureCount
      affected(first: 200) {
        breaks distance cause failure
        entity { ...EntityTitle ownerName owners { ...EntityTitle } }
      }
      exposures(first: 200) { typeName newName entity { ...EntityTitle } }
      problems { line message }
    }
  }
`);

type Impact = ScriptImpactQuery["sqlImpact"];

/** What running the script would do to the catalog. */
export function ImpactView({ script, onLine }: { script: Script; onLine: (line: number) => void }) {
  const { t } = useTranslation();
  const [{ data, error, fetching }, refetch] = useQuery({
    query: ScriptImpactDocument,
    variables: {
      path: script.file ?? "",
      text: script.text,
      options: toOptions(script),
      language: useLanguage(),
    },
  });
  if (error) {
    return <ErrorState error={error} onRetry={() => refetch({ requestPolicy: "network-only" })} />;
  }
  if (!data) return <Loading />;
  const impact = data.sqlImpact;
  const { changes, affected, exposures, problems } = impact;
  return (
    <section className={classes.impact} aria-label={t("impact.title")} aria-busy={fetching}>
      <Verdict {...impact} />
      <Problems problems={problems} onLine={onLine} />
      <Listing
        title={t("sql.impact.changes")}
        headers={[t("sql.impact.what"), t("imports.change")]}
        rows={changes.map(({ entity, kind, detail }) => [
          <EntityLink key="entity" entity={entity} />,
          t(`sql.impact.kinds.${kind}`, { detail: detail ?? "" }),
        ])}
      />
      <Listing
        title={t("sql.impact.affected")}
        total={impact.affectedCount}
        headers={(["what", "outcome", "distance", "owner", "cause"] as const).map((name) =>
          t(`sql.impact.${name}`),
        )}
        rows={affected.map(({ entity, breaks, distance, cause, failure }) => [
          <EntityLink key="entity" entity={entity} />,
          <span key="outcome" className={classes.outcome} data-breaks={breaks}>
            {t(breaks ? "sql.impact.breaks" : "sql.impact.mayBreak")}
          </span>,
          distance,
          <Owners key="owners" owners={entity.owners} ownerName={entity.ownerName} />,
          failure ?? <Muted key="cause">{changes[cause]?.entity.name}</Muted>,
        ])}
      />
      <Listing
        title={t("sql.impact.exposures")}
        total={impact.exposureCount}
        headers={[t("sql.impact.what"), t("entity.tags")]}
        rows={exposures.map(({ entity, newName, typeName }) => [
          entity ? <EntityLink key="entity" entity={entity} /> : <code key="name">{newName}</code>,
          <span key="tag" className={chips.tag} data-propagated>
            <Tag size={12} />
            <span>{typeName}</span>
          </span>,
        ])}
      />
    </section>
  );
}

function Verdict({ breakCount, affectedCount, problems }: Impact) {
  const { t } = useTranslation();
  const doubtful = affectedCount - breakCount;
  const isSafe = affectedCount === 0 && problems.length === 0;
  const sentences = [
    breakCount > 0 && t("sql.impact.breakCount", { count: breakCount }),
    doubtful > 0 && t("sql.impact.doubtfulCount", { count: doubtful }),
    isSafe && t("sql.impact.safe"),
    problems.length > 0 && t("sql.impact.incomplete"),
  ];
  const tone = breakCount > 0 ? "breaks" : isSafe ? "safe" : "doubtful";
  return (
    <p className={classes.verdict} data-tone={tone} role="status">
      {isSafe ? <CircleCheck size={18} /> : <TriangleAlert size={18} />}
      {sentences.filter(Boolean).join(" ")}
    </p>
  );
}

type ListingProps = { title: string; headers: string[]; rows: ReactNode[][]; total?: number };

function Listing({ title, headers, rows, total = rows.length }: ListingProps) {
  const { t } = useTranslation();
  if (rows.length === 0) return null;
  return (
    <Card header={<h2>{title}</h2>}>
      <div className={table.scroller}>
        <table className={table.table} aria-label={title}>
          <thead>
            <tr>
              {headers.map((header) => (
                <th key={header} scope="col">
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...rows.entries()].map(([position, cells]) => (
              <tr key={position}>
                {headers.map((header, index) => (
                  <td key={header}>{cells[index]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {total > rows.length && (
        <CardFooter>{t("paging.shown", { shown: rows.length, total })}</CardFooter>
      )}
    </Card>
  );
}
