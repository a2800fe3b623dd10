import type { SqlDialect } from "../gql/graphql";

export const DIALECT_NAMES: Record<SqlDialect, string> = {
  HIVE: "Hive",
  SPARK: "Spark",
  POSTGRES: "PostgreSQL",
  MYSQL: "MySQL",
  TRINO: "Trino",
  SNOWFLAKE: "Snowflake",
  BIGQUERY: "BigQuery",
  SQLITE: "SQLite",
  DUCKDB: "DuckDB",
};

export const DIALECTS = Object.keys(DIALECT_NAMES) as SqlDialect[];
