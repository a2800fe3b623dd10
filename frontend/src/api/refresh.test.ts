import { Client, cacheExchange, fetchExchange, gql } from "urql";
import { expect, test, vi } from "vitest";
import { AHEAD, refreshExchange, refreshQueries } from "./refresh";

/** A client whose server answers with what `state` held when it was asked. */
function connect(state: { count: number; isDown?: boolean }) {
  const fetch = vi.fn(async () => {
    const data = { count: state.count, fixed: { name: "same" } };
    await new Promise((resolve) => setTimeout(resolve));
    if (state.isDown) throw new Error("unreachable");
    return Response.json({ data });
  });
  const client = new Client({
    url: "/graphql",
    fetch,
    exchanges: [refreshExchange, cacheExchange, fetchExchange],
  });
  return { client, fetch };
}

const QUERY = gql("query Count { count fixed { name } }");

function watch(client: Client) {
  const seen: { count: number; fixed: object }[] = [];
  const { unsubscribe } = client.query(QUERY, {}).subscribe(({ data }) => seen.push(data));
  return { seen, unsubscribe };
}

test("a change made while a query is on its way is not missed", async () => {
  const state = { count: 1 };
  const { client, fetch } = connect(state);
  const { seen, unsubscribe } = watch(client);
  await vi.waitFor(() => expect(fetch).toHaveBeenCalled(), { interval: 0 });
  state.count = 2;
  await refreshQueries();
  unsubscribe();
  expect(seen.at(-1)?.count).toBe(2);
  expect(seen.at(-1)?.fixed).toBe(seen[0]?.fixed);
});

test("a refresh that fails keeps the last answer", async () => {
  const state = { count: 1, isDown: false };
  const { seen, unsubscribe } = watch(connect(state).client);
  await refreshQueries();
  state.isDown = true;
  await refreshQueries();
  unsubscribe();
  expect(seen.at(-1)?.count).toBe(1);
});

test("a query that was asked once, and again from the cache, is not waited for", async () => {
  const { client, fetch } = connect({ count: 1 });
  await client.query(QUERY, {}).toPromise();
  await client.query(QUERY, {}).toPromise();
  await refreshQueries();
  expect(fetch).toHaveBeenCalledOnce();
});

test("an answer that was read ahead is not asked for again, until the catalog changes", async () => {
  const state = { count: 1 };
  const { client, fetch } = connect(state);
  const ask = () => client.query(QUERY, {}, { requestPolicy: "cache-and-network" }).toPromise();
  await client.query(QUERY, {}, AHEAD).toPromise();
  await ask();
  expect(fetch).toHaveBeenCalledOnce();

  state.count = 2;
  await refreshQueries();
  expect((await ask()).data.count).toBe(2);
});
