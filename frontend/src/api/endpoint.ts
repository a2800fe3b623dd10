import { PREFIX } from "../address/catalogPrefix";

export const GRAPHQL_URL = `${PREFIX}/graphql`;

/** The server honours the session cookie only beside this header, which other sites cannot send. */
export const SESSION_HEADERS = { "X-Requested-With": "gazetteer" };

/** The server words its messages in the language that the page has now. */
export const requestHeaders = () => ({
  ...SESSION_HEADERS,
  "Accept-Language": document.documentElement.lang,
});
