export const KINDS = ["postgres", "mysql", "sqlite", "thrift", "kafka", "file", "s3"] as const;

/** A kind of source goes by the scheme of its address. */
export type Kind = (typeof KINDS)[number];

type Traits = {
  /** What it calls the parts that can be chosen, if it has any. */
  parts?: "schemas" | "databases";
  /** What a run counts. */
  holds: "tables" | "topics" | "files";
  canProfile: boolean;
  usualPort?: string;
};

export const TRAITS: Record<Kind, Traits> = {
  postgres: { parts: "schemas", holds: "tables", canProfile: true, usualPort: "5432" },
  mysql: { parts: "databases", holds: "tables", canProfile: true, usualPort: "3306" },
  sqlite: { holds: "tables", canProfile: true },
  thrift: { parts: "databases", holds: "tables", canProfile: false, usualPort: "9083" },
  kafka: { holds: "topics", canProfile: false, usualPort: "9092" },
  file: { holds: "files", canProfile: true },
  s3: { holds: "files", canProfile: true },
};

const KIND_BY_SCHEME = new Map<string, Kind>([
  ...KINDS.map((kind) => [kind, kind] as const),
  ["postgresql", "postgres"],
  ["mariadb", "mysql"],
  ["starrocks", "mysql"],
  ["doris", "mysql"],
  ["sqlite3", "sqlite"],
  ["s3a", "s3"],
]);

/** A driver's name may follow the scheme, as in `mysql+my_driver`. */
export const kindOf = (address: string) =>
  KIND_BY_SCHEME.get(address.split(/[+:]/)[0]?.toLowerCase() ?? "");

export const traitsOf = (source: { address: string }) =>
  TRAITS[kindOf(source.address) ?? "postgres"];
