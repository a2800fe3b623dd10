import { BASE_PATH } from "./basePath";
import { PREFIX, prefixIn } from "./catalogPrefix";

const SIGN_IN_PATH = "/sign-in";

const isSignIn = (pathname: string) => pathname === prefixIn(pathname) + SIGN_IN_PATH;

export function goToSignIn() {
  if (isSignIn(location.pathname)) return;
  const next = location.pathname + location.search;
  const query = next === `${BASE_PATH}/` ? "" : `?${new URLSearchParams({ next })}`;
  location.replace(BASE_PATH + SIGN_IN_PATH + query);
}

/** Where to go once signed in. Anyone can write `next`, so it must not lead out of the app. */
export function addressAfterSignIn(next: string | undefined, origin: string): string {
  const home = `${origin}${PREFIX}/`;
  if (!next || !URL.canParse(next, home)) return home;
  const { href, pathname } = new URL(next, home);
  return href.startsWith(`${origin}${BASE_PATH}/`) && !isSignIn(pathname) ? href : home;
}
