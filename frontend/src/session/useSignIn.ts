import { useLocation, useNavigate } from "@tanstack/react-router";
import { useCallback, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { type OperationResult, useClient } from "urql";
import { addressAfterSignIn } from "../address/signIn";
import { graphql } from "../gql";
import type { SignInOutcomeFragment } from "../gql/graphql";
import { describeError } from "../ui/describeError";

// The token is left unasked: the HttpOnly cookie is the only copy that the browser holds.
graphql(`
  fragment SignInOutcome on SignInPayload {
    session { expiresAt }
    userErrors { code message }
  }
`);

const SignInDocument = graphql(`
  mutation SignIn($name: String!, $password: String!) {
    outcome: signIn(name: $name, password: $password) { ...SignInOutcome }
  }
`);

const SignInWithLinkDocument = graphql(`
  mutation SignInWithLink($token: String!) {
    outcome: signInWithLink(token: $token) { ...SignInOutcome }
  }
`);

type Attempt = PromiseLike<OperationResult<{ outcome: SignInOutcomeFragment }>>;

/** Signs in by password on request, and by link when the address carries one. */
export function useSignIn(next: string | undefined) {
  const { t } = useTranslation();
  const client = useClient();
  const navigate = useNavigate();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  const follow = useCallback(
    async (attempt: Attempt, refusal: string) => {
      setBusy(true);
      setProblem(undefined);
      const { data, error } = await attempt;
      if (data?.outcome.session) return location.replace(addressAfterSignIn(next, location.origin));
      const mistake = data?.outcome.userErrors[0];
      if (mistake) setProblem(mistake.code === "SIGN_IN_FAILED" ? refusal : mistake.message);
      else setProblem(describeError(error, t));
      setBusy(false);
    },
    [next, t],
  );

  const token = useLocation({ select: ({ hash }) => new URLSearchParams(hash).get("token") });
  const triedToken = useRef<string>(null);
  useEffect(() => {
    const isNew = token !== triedToken.current;
    triedToken.current = token;
    if (!token || !isNew) return;
    // The token leaves the address first, so that it stays out of the history whatever happens.
    navigate({ to: "/sign-in", search: { next }, replace: true }).then(() =>
      follow(client.mutation(SignInWithLinkDocument, { token }), t("signIn.badLink")),
    );
  }, [token, client, follow, navigate, next, t]);

  const signIn = (name: string, password: string) =>
    follow(client.mutation(SignInDocument, { name, password }), t("signIn.badPassword"));

  return { signIn, busy, problem };
}
