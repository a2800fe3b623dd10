import { expect } from "@playwright/test";
import type { Api } from "./server";

/** Runs one mutation, written as a call, and returns the chosen fields once it has succeeded. */
export async function mutate<Payload>(server: Api, call: string, fields = "") {
  const { result } = await server.graphql<{ result: Payload & { userErrors: unknown[] } }>(
    `mutation { result: ${call} { ${fields} userErrors { message } } }`,
  );
  expect(result.userErrors, call).toEqual([]);
  return result;
}
