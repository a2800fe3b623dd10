import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { test } from "@playwright/test";

const SUPERUSER_URL = process.env.GAZETTEER_TEST_POSTGRES ?? "";

const psql = (url: string, sql: string) =>
  promisify(execFile)("psql", ["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--command", sql, url]);

/** Without a PostgreSQL server the test is skipped, and named. In CI it fails. */
function requirePostgres() {
  if (SUPERUSER_URL) return;
  const reason = "GAZETTEER_TEST_POSTGRES is not set; run it under scripts/with-postgres";
  if (process.env.CI) throw new Error(reason);
  const rule = "!".repeat(78);
  console.warn([rule, `NOT RUN, because ${reason}`, `  - ${test.info().title}`, rule].join("\n"));
  // biome-ignore lint/suspicious/noSkippedTests: only where there is no server, and never in CI
  test.skip(true, reason);
}

/** A database of a test's own, with a user of the same name who must give a password. */
export class Database {
  readonly name = `shop_${randomUUID().slice(0, 8)}`;
  readonly password = `p@ss/${randomUUID()}`;
  readonly host = new URL(SUPERUSER_URL).hostname;
  readonly port = new URL(SUPERUSER_URL).port;

  static async create(): Promise<Database> {
    requirePostgres();
    const database = new Database();
    const { name, password } = database;
    await psql(
      SUPERUSER_URL,
      `CREATE ROLE ${name} LOGIN PASSWORD '${password}' IN ROLE with_password`,
    );
    await psql(SUPERUSER_URL, `CREATE DATABASE ${name}`);
    return database;
  }

  get address() {
    const { name, password, host, port } = this;
    return `postgres://${name}:${encodeURIComponent(password)}@${host}:${port}/${name}`;
  }

  /** As the superuser. */
  async run(sql: string) {
    const url = new URL(SUPERUSER_URL);
    url.pathname = this.name;
    await psql(url.href, sql);
  }

  async drop() {
    await psql(SUPERUSER_URL, `DROP DATABASE ${this.name} WITH (FORCE)`);
    await psql(SUPERUSER_URL, `DROP ROLE ${this.name}`);
  }
}
