import { type Kind, kindOf } from "../kinds";

export const EMPTY_ADDRESS = {
  kind: "postgres" as Kind,
  host: "",
  port: "",
  database: "",
  /** For a bucket, the access key. */
  user: "",
  password: "",
  bucket: "",
  /** Of a file or a folder, or the prefix within a bucket. */
  path: "",
  // An option that is empty is left to its default.
  sslmode: "",
  registry: "",
  mechanism: "",
  encoding: "",
  endpoint: "",
  region: "",
  style: "",
};

export type Address = typeof EMPTY_ADDRESS;

const FREE = "free";
const DATABASE_TLS = ["prefer", "require", "verify-full", "disable"] as const;
const ENCODINGS = ["utf-8", "gb18030"] as const;

/** The options of each kind. Of a list of values the first is the default, which is not written. */
export const OPTIONS = {
  postgres: { sslmode: DATABASE_TLS },
  mysql: { sslmode: DATABASE_TLS },
  sqlite: {},
  thrift: {},
  kafka: {
    registry: FREE,
    sslmode: ["disable", "require", "verify-full"],
    mechanism: ["plain", "scram-sha-256", "scram-sha-512"],
  },
  file: { encoding: ENCODINGS },
  s3: { endpoint: FREE, region: FREE, style: ["auto", "path", "virtual"], encoding: ENCODINGS },
} as const;

type Option = Exclude<keyof Address, "kind">;

const optionsOf = (kind: Kind) =>
  Object.entries(OPTIONS[kind]) as [Option, typeof FREE | readonly string[]][];

const OTHER_SPELLINGS = new Map([
  ["disabled", "disable"],
  ["preferred", "prefer"],
  ["required", "require"],
  ["verify_identity", "verify-full"],
]);

/** Undefined for an unknown option, since dropping one such as `verify-ca` would weaken the link. */
function readOptions(kind: Kind, written: URLSearchParams): Partial<Address> | undefined {
  const options: Partial<Record<Option, string>> = {};
  for (const [key, text] of written) {
    const plainKey = key.toLowerCase().replace(/[-_]/g, "");
    const [name, choices] = optionsOf(kind).find(([it]) => it === plainKey) ?? [];
    if (!name || !choices || name in options) return undefined;
    const choice = OTHER_SPELLINGS.get(text.toLowerCase()) ?? text.toLowerCase();
    if (choices === FREE) options[name] = text;
    else if (choices.includes(choice)) options[name] = choice === choices[0] ? "" : choice;
    else return undefined;
  }
  return options;
}

function writeOptions(address: Address): string {
  const options = new URLSearchParams();
  for (const [name, choices] of optionsOf(address.kind)) {
    const value = address[name].trim();
    if (name === "mechanism" && !signsIn(address)) continue;
    if (choices === FREE ? value : choices.indexOf(value) > 0) options.set(name, value);
  }
  return options.size > 0 ? `?${options}` : "";
}

/** Whether it has any use for a password. */
export function signsIn({ kind, user }: Address): boolean {
  if (kind === "kafka" || kind === "s3") return user.trim() !== "";
  return kind === "postgres" || kind === "mysql";
}

function decoded(text: string) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Only what would end a path is escaped, so that the address stays readable. */
const escapePath = (path: string) => path.replace(/[%?#]/g, encodeURIComponent);

/** The fields that come before the options. Undefined if it has one that its kind cannot use. */
function readPlace(kind: Kind, url: URL): Partial<Address> | undefined {
  const { hostname: host, port } = url;
  const path = decoded(url.pathname);
  if (kind === "file") return host || !path.startsWith("/") ? undefined : { path };
  // After an unescaped / or # the rest of a password would pass for the database.
  if (!host || (url.pathname.includes("@") && (kind !== "s3" || port))) return undefined;
  const account = { user: decoded(url.username), password: decoded(url.password) };
  if (kind === "s3") return port ? undefined : { ...account, bucket: host, path: path.slice(1) };
  const database = path.replace(/^\/|\/$/g, "");
  if (database && (kind === "kafka" || kind === "thrift")) return undefined;
  if (kind === "thrift" && (account.user || account.password)) return undefined;
  return { ...account, host, port, database };
}

export function parseAddress(written: string): Address | undefined {
  const text = written.trim().replace(/^jdbc:/, "");
  const kind = text.includes(":") ? kindOf(text) : undefined;
  if (kind === "sqlite" || (!text.includes("://") && /\.(db|sqlite3?)$/i.test(text))) {
    return { ...EMPTY_ADDRESS, kind: "sqlite", path: text.replace(/^sqlite3?:(\/\/)?/i, "") };
  }
  if (text.startsWith("/")) return { ...EMPTY_ADDRESS, kind: "file", path: text };
  // A driver's name, as in `mysql+my_driver`, need not be a valid scheme.
  const plain = text.replace(/^[^:]*/, "source");
  if (!kind || !URL.canParse(plain)) return undefined;
  const url = new URL(plain);
  const place = readPlace(kind, url);
  const options = readOptions(kind, url.searchParams);
  if (!place || !options || url.hash) return undefined;
  return { ...EMPTY_ADDRESS, ...place, ...options, kind };
}

function writePlace(address: Address): string {
  const { kind, port } = address;
  const [host, database, path] = [
    address.host.trim(),
    address.database.trim(),
    address.path.trim(),
  ];
  if (kind === "sqlite") return path;
  if (kind === "file") return escapePath(path);
  const account = signsIn(address) ? `${encodeURIComponent(address.user.trim())}@` : "";
  if (kind === "s3") {
    return `${account}${address.bucket.trim()}${path && `/${escapePath(path.replace(/^\//, ""))}`}`;
  }
  const isBareIpv6 = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(host);
  const hasDatabase = database && (kind === "postgres" || kind === "mysql");
  return [
    account,
    isBareIpv6 ? `[${host}]` : host,
    port && `:${port}`,
    hasDatabase ? `/${encodeURIComponent(database)}` : "",
  ].join("");
}

/** Without the password, which is sent apart. */
export const formatAddress = (address: Address) =>
  `${address.kind}://${writePlace(address)}${writeOptions(address)}`;
