import { expect, test } from "vitest";
import { EMPTY_ADDRESS, formatAddress, parseAddress } from "./address";

test.each([
  ["postgres://reader@db.example.com/shop", "postgres://reader@db.example.com/shop"],
  [" jdbc:postgresql://re%40der:secret@h:6432/库 ", "postgres://re%40der@h:6432/%E5%BA%93"],
  ["mysql+my_driver://u@[::1]:3307?ssl-mode=REQUIRED", "mysql://u@[::1]:3307?sslmode=require"],
  ["sqlite:///data/my shop", "sqlite:///data/my shop"],
  ["/data/shop.db", "sqlite:///data/shop.db"],
  ["thrift://metastore:9083/", "thrift://metastore:9083"],
  ["kafka://broker:9092?sslmode=disable&mechanism=scram-sha-256", "kafka://broker:9092"],
  [
    "kafka://u:p@broker?mechanism=SCRAM-SHA-512&registry=http://r:8081&sslmode=require",
    "kafka://u@broker?registry=http%3A%2F%2Fr%3A8081&sslmode=require&mechanism=scram-sha-512",
  ],
  ["/data/销售 100% #1?", "file:///data/销售 100%25 %231%3F"],
  ["file:///data/销售 100%25?encoding=GB18030", "file:///data/销售 100%25?encoding=gb18030"],
  ["s3a://open-data", "s3://open-data"],
  [
    "s3://KEY:secret@lake/raw/dt=1/?style=path&region=cn-north-1&endpoint=https://s3.lan:9000",
    "s3://KEY@lake/raw/dt=1/?endpoint=https%3A%2F%2Fs3.lan%3A9000&region=cn-north-1&style=path",
  ],
])("%s is sent as %s", (written, sent) => {
  const address = parseAddress(written);
  expect(address && formatAddress(address)).toBe(sent);
  const stored = parseAddress(sent);
  expect(stored && formatAddress(stored)).toBe(sent);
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
  "thrift://user@metastore",
  "kafka://broker/topic",
  "kafka://broker?sslmode=prefer",
  "file://host/data",
  "file:///data?encoding=latin1",
  "s3://KEY:12/secret@lake",
  "s3://lake?region=a&region=b",
])("%s is refused", (written) => {
  expect(parseAddress(written)).toBeUndefined();
});

test("an IPv6 host gets its brackets", () => {
  expect(formatAddress({ ...EMPTY_ADDRESS, user: "u", host: "::1" })).toBe("postgres://u@[::1]");
});

test("what was typed for one kind does not leak into the address of another", () => {
  const typed = { ...EMPTY_ADDRESS, host: "h", user: "u", database: "d", sslmode: "prefer" };
  expect(formatAddress({ ...typed, kind: "thrift" })).toBe("thrift://h");
  expect(formatAddress({ ...typed, kind: "kafka" })).toBe("kafka://u@h");
});
