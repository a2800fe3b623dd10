import { afterEach, expect, test, vi } from "vitest";

const ORIGIN = "https://proxy.example";

/** The modules as a page beneath `/data/catalog` loads them. */
async function load(path: string) {
  const location = new URL(path, ORIGIN);
  vi.stubGlobal("document", { querySelector: () => ({ content: "/data/catalog" }) });
  vi.stubGlobal("location", location);
  vi.stubGlobal("history", {
    replaceState(_state: unknown, _title: string, address: string) {
      location.href = ORIGIN + address;
    },
  });
  vi.resetModules();
  return { ...(await import("./catalogPrefix")), ...(await import("./signIn")) };
}

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["/data/catalog", "/data/catalog", "/data/catalog"],
  ["/data/catalog/search?q=a", "/data/catalog/search?q=a", "/data/catalog"],
  ["/data/catalog/catalogs/hr/", "/data/catalog/catalogs/hr/", "/data/catalog/catalogs/hr"],
  ["/catalogs/hr/sql?a#b", "/data/catalog/catalogs/hr/sql?a#b", "/data/catalog/catalogs/hr"],
  ["/data/catalogue", "/data/catalog/data/catalogue", "/data/catalog"],
])("a page opened at %s is at %s, with the prefix %s", async (opened, address, prefix) => {
  expect((await load(opened)).PREFIX).toBe(prefix);
  expect(location.href).toBe(ORIGIN + address);
});

test.each([
  ["/data/catalog/search?q=a", "/data/catalog/search?q=a"],
  ["/data/catalog/sign-in", "/data/catalog/"],
  ["/data/catalog/catalogs/hr/sign-in", "/data/catalog/"],
  ["/data/catalog/../payroll", "/data/catalog/"],
  ["/data/catalogue", "/data/catalog/"],
])("signing in for %s leads to %s", async (next, address) => {
  const { addressAfterSignIn } = await load("/data/catalog/sign-in");
  expect(addressAfterSignIn(next, ORIGIN)).toBe(ORIGIN + address);
});
