import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../../gql";
import classes from "./query.module.css";

const QueryExamplesDocument = graphql(`
  query QueryExamples {
    tables: search(filter: { roles: [TABLE] }, first: 1) {
      facets(fields: [TYPE], first: 1) { values { value } }
    }
  }
`);

/** Queries to start from, on the type of table that this catalog has most of. */
export function Examples({ onChoose }: { onChoose: (text: string) => void }) {
  const { t } = useTranslation();
  const [{ data, error }] = useQuery({ query: QueryExamplesDocument });
  if (!data && !error) return null;
  const table = data?.tables.facets[0]?.values[0]?.value ?? "DataSet";
  const examples = [
    ["like", `${table} where name like '*order*'`],
    ["tagged", "DataSet isa _CLASSIFIED"],
    ["link", `${table} where columns.name like '*mail*'`],
    ["select", `${table} select name, __modifiedBy, __modificationTimestamp orderby name limit 20`],
    ["count", "DataSet groupby(__typeName) select __typeName, count()"],
  ] as const;
  return (
    <section className={classes.examples} aria-label={t("search.query.examples.title")}>
      <h2>{t("search.query.examples.title")}</h2>
      {examples.map(([name, text]) => (
        <button key={name} type="button" onClick={() => onChoose(text)}>
          {t(`search.query.examples.${name}`)} <code>{text}</code>
        </button>
      ))}
    </section>
  );
}
