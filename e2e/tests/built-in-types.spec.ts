import { expect } from "@playwright/test";
import { DESCRIPTIONS } from "../../frontend/src/types/texts/descriptions.zh-CN";
import { openSignedIn, test } from "../support/fixtures";

type Described = { description: string | null };
type Answer = { types: { nodes: (Described & { isBuiltIn: boolean; attributes: Described[] })[] } };

test.use({ locale: "zh-CN" });

test("built-in types and their attributes are described in Chinese", async ({
  page,
  emptyServer,
}) => {
  const { types } = await emptyServer.graphql<Answer>(
    "{ types { nodes { isBuiltIn description attributes { description } } } }",
  );
  const texts = types.nodes
    .filter(({ isBuiltIn }) => isBuiltIn)
    .flatMap((type) => [type, ...type.attributes])
    .flatMap(({ description }) => description || []);
  expect(new Set(DESCRIPTIONS.keys())).toEqual(new Set(texts));

  await openSignedIn(page, emptyServer, "/types/generic_layer");
  await expect(page.getByRole("row", { name: "position" })).toContainText("原始数据在前");
});
