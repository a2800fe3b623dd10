import { CombinedError, stringifyDocument } from "urql";
import { goToSignIn } from "../address/signIn";
import { GRAPHQL_URL, requestHeaders } from "../api/endpoint";
import { Refusal } from "../api/Refusal";
import { graphql } from "../gql";
import type { StartImportMutation } from "../gql/graphql";
import { type Reading, toOptions } from "./reading";

const StartImportDocument = graphql(`
  mutation StartImport(
    $file: Upload!, $dryRun: Boolean!, $skipInvalid: Boolean!, $encoding: String, $into: String
    $sql: SqlOptions, $prune: Boolean! = false
  ) {
    importStart(
      file: $file, dryRun: $dryRun, skipInvalid: $skipInvalid, encoding: $encoding, into: $into
      sql: $sql, prune: $prune, wait: false
    ) {
      import { id }
      userErrors { ...Mistake }
    }
  }
`);

/** The glossary that a sheet fills, or the table or container that it describes. */
export type Destination = { name: string; qualifiedName: string };

export type ImportOptions = {
  skipInvalid: boolean;
  encoding?: string;
  into?: string;
  reading?: Reading;
  prune?: boolean;
};

type Reply = { data?: StartImportMutation | null; errors?: { message: string }[] } | null;

function importIdIn({ response, status }: XMLHttpRequest): string {
  if (status === 401) goToSignIn();
  const reply: Reply = response;
  const payload = reply?.data?.importStart;
  if (payload?.import) return payload.import.id;
  if (payload) throw new Refusal(payload.userErrors);
  throw new CombinedError({ graphQLErrors: reply?.errors, response: { status } });
}

/** Sends a file, and gives its import's id. Unlike `fetch`, this tells how much has gone. */
export async function upload(
  file: File,
  { reading, ...options }: ImportOptions & { dryRun: boolean },
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<string> {
  const form = new FormData();
  const variables = { ...options, sql: reading && toOptions(reading), file: null };
  form.set(
    "operations",
    JSON.stringify({ query: stringifyDocument(StartImportDocument), variables }),
  );
  form.set("map", JSON.stringify({ file: ["variables.file"] }));
  form.set("file", file);

  const request = new XMLHttpRequest();
  request.open("POST", GRAPHQL_URL);
  request.responseType = "json";
  for (const [name, value] of Object.entries(requestHeaders()))
    request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
  signal.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(form);
  });
  return importIdIn(request);
}
