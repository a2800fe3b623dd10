import { expect } from "@playwright/test";
import { findBusyTable, setAttributes } from "../support/catalog";
import { openSignedIn, test } from "../support/fixtures";

const SCRIPT = "<script>document.title = 'ran'</script>";
const DESCRIPTION = `**Quokka** ${SCRIPT} [click me](javascript:alert(1)) ![a picture](/picture.png)`;

test("scripts and javascript: links in a description stay text", async ({ page, demoServer }) => {
  const { id, attributes, description } = await findBusyTable(demoServer);
  const attribute = attributes.find(({ json }) => json === description)?.name ?? "description";
  await setAttributes(demoServer, { id }, { [attribute]: DESCRIPTION });

  for (const path of [`/asset/${id}`, `/asset/${id}/lineage?selected=${id}`, "/search?q=quokka"]) {
    await openSignedIn(page, demoServer, path);
    const main = page.getByRole("main");
    await expect(main.locator("strong", { hasText: "Quokka" })).toBeVisible();
    await expect(main).toContainText(`${SCRIPT} click me`);
    await expect(main.getByRole("link", { name: "click me" })).toHaveCount(0);
    await expect(main.locator("script, img")).toHaveCount(0);
  }
  await setAttributes(demoServer, { id }, { [attribute]: description });
});
