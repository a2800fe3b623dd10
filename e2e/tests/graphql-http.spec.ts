import { expect } from "@playwright/test";
import { auditServer } from "graphql-http";
import { test } from "../support/fixtures";

test("the GraphQL over HTTP audit reports no error", async ({ emptyServer }) => {
  const audits = await auditServer({
    url: `${emptyServer.url}/graphql`,
    fetchFn(url: string, init?: RequestInit) {
      const headers = new Headers(init?.headers);
      headers.set("Authorization", emptyServer.authorization);
      return fetch(url, { ...init, headers });
    },
  });
  expect(audits.length).toBeGreaterThan(50);
  const errors = audits.flatMap((it) => (it.status === "error" ? `${it.name}: ${it.reason}` : []));
  expect(errors).toEqual([]);
});
