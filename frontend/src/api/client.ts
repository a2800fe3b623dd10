import { Client, type CombinedError, cacheExchange, fetchExchange, mapExchange } from "urql";
import { prefixOf } from "../address/catalogPrefix";
import { goToSignIn } from "../address/signIn";
import { GRAPHQL_URL, requestHeaders } from "./endpoint";
import { refreshExchange } from "./refresh";

function sessionHasEnded(error: CombinedError): boolean {
  return (
    error.response?.status === 401 ||
    error.graphQLErrors.some(({ extensions }) => extensions.code === "UNAUTHENTICATED")
  );
}

const sending = { fetchOptions: () => ({ headers: requestHeaders() }), preferGetMethod: false };

const sessionExchange = mapExchange({
  onError(error) {
    if (sessionHasEnded(error)) goToSignIn();
  },
});

/** For another catalog than the page's. It has no cache, which would mix up their answers. */
export const clientFor = (catalog: string) =>
  new Client({
    url: `${prefixOf(catalog)}/graphql`,
    ...sending,
    exchanges: [sessionExchange, fetchExchange],
  });

export const client = new Client({
  url: GRAPHQL_URL,
  ...sending,
  // A page that was seen before shows at once, then catches up.
  requestPolicy: "cache-and-network",
  exchanges: [refreshExchange, cacheExchange, sessionExchange, fetchExchange],
});
