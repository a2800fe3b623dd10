export const GRAPHQL_URL = "/graphql";

/** The server honours the session cookie only beside this header, which other sites cannot send. */
export const SESSION_HEADERS = { "X-Requested-With": "gazetteer" };
