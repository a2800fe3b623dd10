import { expect, test } from "vitest";
import { EMPTY_ADDRESS, formatAddress, parseAddress } from "./address";

test.each([
  ["postgres://reader@db.example.com/shop", "postgres://reader@db.example.com/shop"],
  [" jdbc:postgresql://re%40der:secret@h:6432/库 ", "postgres://re%40der@h:6432/%E5%BA%93"],
  ["mysql+my_driver://u@[::1]:3307?ssl-mode=REQUIRED", "mysql://u@[::1]:3307?sslmode=require"],
  ["sqlite:///data/my shop", "sqlite:///data/my shop"],
  ["/data/shop.db", "sqlite:///data/shop.db"],
])("%s is sent as %s", (written, sent) => {
  const address = parseAddress(written);
  expect(address && formatAddress(address)).toBe(sent);
});

test.each([
  ["p%40ss", "p@ss"],
  ["p@ss", "p@ss"],
  ["100%", "100%"],
])("the password %s is read as %s", (written, password) => {
  expect(parseAddress(`postgres://u:${written}@h/d`)).toMatchObject({ password, host: "h" });
});

test.each([
  "oracle://u@h/d",
  "postgres",
  "mysql://u:12/secret@h/d",
  "postgres://u@h/d?sslmode=verify-ca",
  "postgres://u@h/d?sslmode=require&host=other",
])("%s is refused", (written) => {
  expect(parseAddress(written)).toBeUndefined();
});

test("an IPv6 host gets its brackets", () => {
  expect(formatAddress({ ...EMPTY_ADDRESS, user: "u", host: "::1" })).toBe("postgres://u@[::1]");
});
