export const KINDS = ["postgres", "mysql", "sqlite"] as const;
export const TLS_MODES = ["prefer", "require", "verify-full", "disable"] as const;
export const USUAL_PORTS = { postgres: "5432", mysql: "3306" };

type Kind = (typeof KINDS)[number];
type Tls = (typeof TLS_MODES)[number];

export type Address = { kind: Kind; tls: Tls } & Record<
  "host" | "port" | "database" | "user" | "password" | "path",
  string
>;

export const EMPTY_ADDRESS: Address = {
  kind: "postgres",
  host: "",
  port: "",
  database: "",
  user: "",
  password: "",
  tls: "prefer",
  path: "",
};

const KIND_BY_SCHEME = new Map<string, Kind>([
  ["postgres", "postgres"],
  ["postgresql", "postgres"],
  ["mysql", "mysql"],
  ["mariadb", "mysql"],
  ["starrocks", "mysql"],
  ["doris", "mysql"],
]);

const TLS_BY_SPELLING = new Map<string, Tls>([
  ...TLS_MODES.map((mode) => [mode, mode] as const),
  ["disabled", "disable"],
  ["preferred", "prefer"],
  ["required", "require"],
  ["verify_identity", "verify-full"],
]);

/** Undefined for another option, since dropping one such as `verify-ca` would weaken the link. */
function tlsOf(options: URLSearchParams): Tls | undefined {
  const [first, ...others] = options;
  if (!first) return "prefer";
  const isMode = others.length === 0 && /^ssl[-_]?mode$/i.test(first[0]);
  return isMode ? TLS_BY_SPELLING.get(first[1].toLowerCase()) : undefined;
}

function decoded(text: string) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function parseAddress(written: string): Address | undefined {
  const text = written.trim().replace(/^jdbc:/, "");
  if (/^sqlite3?:/i.test(text) || (!text.includes("://") && /\.(db|sqlite3?)$/i.test(text))) {
    return { ...EMPTY_ADDRESS, kind: "sqlite", path: text.replace(/^sqlite3?:(\/\/)?/i, "") };
  }
  const kind = KIND_BY_SCHEME.get(text.split(/[+:]/)[0]?.toLowerCase() ?? "");
  // A driver's name, as in `mysql+my_driver`, need not be a valid scheme.
  const plain = text.replace(/^[^:]*/, "database");
  if (!kind || !URL.canParse(plain)) return undefined;
  const url = new URL(plain);
  const tls = tlsOf(url.searchParams);
  // After an unescaped / or # the rest of a password would pass for the database.
  if (!tls || !url.hostname || url.hash || url.pathname.includes("@")) return undefined;
  return {
    kind,
    host: url.hostname,
    port: url.port,
    database: decoded(url.pathname.replace(/^\/|\/$/g, "")),
    user: decoded(url.username),
    password: decoded(url.password),
    tls,
    path: "",
  };
}

/** Without the password, which is sent apart. */
export function formatAddress({ kind, host, port, database, user, tls, path }: Address): string {
  if (kind === "sqlite") return `sqlite://${path.trim()}`;
  const name = host.trim();
  const isBareIpv6 = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(name);
  return [
    `${kind}://${encodeURIComponent(user.trim())}@`,
    isBareIpv6 ? `[${name}]` : name,
    port && `:${port}`,
    database.trim() && `/${encodeURIComponent(database.trim())}`,
    tls === "prefer" ? "" : `?sslmode=${tls}`,
  ].join("");
}
