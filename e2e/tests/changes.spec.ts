import { expect, test } from "@playwright/test";
import { type Client, createClient } from "graphql-ws";
import WebSocket from "ws";
import { mutate } from "../support/mutate";
import { Server } from "../support/server";

type Change = { cursor: string; qualifiedName: string; kinds: string[] };

let server: Server;
const clients: Client[] = [];

test.beforeAll(async () => {
  server = await Server.start();
});

test.afterAll(async () => {
  await Promise.all(clients.map((client) => client.dispose()));
  await server.stop();
});

function follow(after: string) {
  const client = createClient({
    url: `${server.url.replace(/^http/, "ws")}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { Authorization: server.authorization },
    // A silent reconnection would hide a dropped socket.
    retryAttempts: 0,
  });
  clients.push(client);
  const changes = client.iterate<{ changes: Change }>({
    query:
      "subscription ($after: String) { changes(after: $after) { cursor qualifiedName kinds } }",
    variables: { after },
  });
  return {
    async expectCreated(qualifiedName: string): Promise<Change> {
      const { value } = await changes.next();
      expect(value).toMatchObject({ data: { changes: { qualifiedName, kinds: ["CREATED"] } } });
      return value.data.changes;
    },
    stop: () => changes.return?.(),
  };
}

const create = (name: string) =>
  mutate(
    server,
    `entitiesUpsert(entities: [
    { type: "generic_system", attributes: { name: "${name}", qualifiedName: "${name}" } }
  ])`,
  );

test("graphql-ws follows changes, and resumes from a cursor with no gap or repeat", async () => {
  await create("before");
  const { latestCursor } = await server.graphql<{ latestCursor: string }>("{ latestCursor }");
  const first = follow(latestCursor);
  await create("one");
  await first.expectCreated("one");
  await create("two");
  const { cursor } = await first.expectCreated("two");
  await first.stop();

  await create("missed");
  await create("missed_too");
  const second = follow(cursor);
  await second.expectCreated("missed");
  await second.expectCreated("missed_too");
  await create("live");
  await second.expectCreated("live");
  await second.stop();
});
