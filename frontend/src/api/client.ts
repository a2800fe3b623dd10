import { Client, type CombinedError, cacheExchange, fetchExchange, mapExchange } from "urql";
import { goToSignIn } from "../session/addresses";
import { GRAPHQL_URL, requestHeaders } from "./endpoint";
import { refreshExchange } from "./refresh";

function sessionHasEnded(error: CombinedError): boolean {
  return (
    error.response?.status === 401 ||
    error.graphQLErrors.some(({ extensions }) => extensions.code === "UNAUTHENTICATED")
  );
}

export const client = new Client({
  url: GRAPHQL_URL,
  fetchOptions: () => ({ headers: requestHeaders() }),
  preferGetMethod: false,
  // A page that was seen before shows at once, then catches up.
  requestPolicy: "cache-and-network",
  exchanges: [
    refreshExchange,
    cacheExchange,
    mapExchange({
      onError(error) {
        if (sessionHasEnded(error)) goToSignIn();
      },
    }),
    fetchExchange,
  ],
});
