import { expect } from "@playwright/test";
import { chooseFile } from "../support/actions";
import { openSignedIn } from "../support/fixtures";
import { button, fact } from "../support/locators";
import { test } from "../support/shop";

test("a dropped sheet's bad row is named, and can be left out", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/import");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const rows = "Glossary,Term,State\nTrade,Basket,approved\nTrade,Churn,perhaps\n";
    transfer.items.add(new File([rows], "terms.csv"));
    return transfer;
  });
  await page.getByText("Drop a file here").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("table", { name: "What is wrong" })).toContainText(/row 3.*perhaps/i);
  await expect(button(page, "Import")).toBeDisabled();

  await page.getByRole("checkbox", { name: "Leave out the 1 bad record" }).click();
  await button(page, "Import").click();
  await expect(page.getByText("Imported", { exact: true })).toBeVisible();
  await page.reload();
  await expect(fact(page, "New")).toHaveText("1");
  await expect(fact(page, "Left out")).toHaveText("1");
});

test("a sheet that Excel saved in Chinese is read as GB18030", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/import");
  const refund = Buffer.from("cdcbbfee", "hex");
  await chooseFile(
    page,
    "terms.csv",
    Buffer.concat([Buffer.from("Glossary,Term\nTrade,"), refund]),
  );
  await expect(page.getByLabel("Text encoding")).toHaveValue("GB18030");
  await expect(page.getByRole("region", { name: /changed cell/ })).toContainText("退款");
});

test("a damaged archive says so, and offers another try", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/import");
  await chooseFile(page, "export.zip", "not an archive");
  await expect(page.getByRole("alert")).toContainText("The file cannot be read");
  await button(page, "Choose another file").click();
  await expect(page.getByText("Drop a file here")).toBeVisible();
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("the server's reason for refusing a row is in Chinese", async ({ page, shop }) => {
    await openSignedIn(page, shop, "/import");
    await page.getByLabel("选择文件").setInputFiles({
      name: "terms.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("Glossary,Term,State\nTrade,Churn,perhaps\n"),
    });
    const problems = page.getByRole("table", { name: "存在的问题" });
    await expect(problems).toContainText(/perhaps.*\p{Script=Han}/u);
    await expect(problems).not.toContainText("is not one of");
  });
});
