import type { AnyVariables, TypedDocumentNode } from "urql";
import { graphql } from "../gql";
import { client } from "./client";
import { type Mistake, Refusal } from "./Refusal";

graphql(`
  fragment Mistake on UserError { code field message }
`);

/**
 * Sends a mutation. It throws a `Refusal` if any of its payloads has `userErrors`.
 * The cache forgets all that holds the types in its answer, and the `additionalTypenames`.
 */
export async function send<Data extends object, Variables extends AnyVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  additionalTypenames?: string[],
): Promise<Data> {
  const { data, error } = await client
    .mutation(mutation, variables, { additionalTypenames })
    .toPromise();
  if (error || !data) throw error;
  const payloads: { userErrors?: Mistake[] }[] = Object.values(data);
  const mistakes = payloads.flatMap((payload) => payload?.userErrors ?? []);
  if (mistakes.length > 0) throw new Refusal(mistakes);
  return data;
}

/** Asks a query once, past the cache. It throws if there is no whole answer. */
export async function read<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  const { data, error } = await client
    .query(query, variables, { requestPolicy: "network-only" })
    .toPromise();
  if (error || !data) throw error;
  return data;
}
