const SIGN_IN_PATH = "/sign-in";

export function goToSignIn() {
  if (location.pathname === SIGN_IN_PATH) return;
  const next = location.pathname + location.search;
  location.replace(
    next === "/" ? SIGN_IN_PATH : `${SIGN_IN_PATH}?${new URLSearchParams({ next })}`,
  );
}

/** Where to go once signed in. Anyone can write `next`, so it must not lead to another site. */
export function addressAfterSignIn(next: string | undefined, origin: string): string {
  const home = `${origin}/`;
  if (!next || !URL.canParse(next, home)) return home;
  const { href, pathname } = new URL(next, home);
  return href.startsWith(home) && pathname !== SIGN_IN_PATH ? href : home;
}
