import { Button, TextInput } from "@mantine/core";
import { useSearch } from "@tanstack/react-router";
import type { SubmitEvent } from "react";
import { useTranslation } from "react-i18next";
import { ThemeMenu } from "../theme/ThemeMenu";
import { Brand } from "../ui/Brand";
import { LanguageMenu } from "../ui/LanguageMenu";
import { InlineError } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import classes from "./SignInPage.module.css";
import { SingleSignOn } from "./SingleSignOn";
import { useSignIn } from "./useSignIn";

const FAILURES = ["SIGN_IN_FAILED", "UNAUTHENTICATED", "UNAVAILABLE"] as const;

export function SignInPage() {
  const { t } = useTranslation();
  const { next, error } = useSearch({ from: "/sign-in" });
  const { signIn, busy, problem } = useSignIn(next);
  const failure = FAILURES.find((code) => code === error) ?? "SIGN_IN_FAILED";
  const shownProblem = problem ?? (error && !busy && t(`signIn.failures.${failure}`));
  usePageTitle(t("signIn.title"));

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    signIn(String(form.get("name")), String(form.get("password")));
  }

  return (
    <>
      <header className={classes.preferences}>
        <LanguageMenu />
        <ThemeMenu />
      </header>
      <main className={classes.main}>
        <div className={classes.welcome}>
          <Brand />
          <p>{t("signIn.tagline")}</p>
        </div>
        <form className={classes.form} onSubmit={submit}>
          <h1>{t("signIn.title")}</h1>
          {shownProblem && <InlineError>{shownProblem}</InlineError>}
          <TextInput
            name="name"
            label={t("signIn.name")}
            autoComplete="username"
            autoCapitalize="none"
            autoFocus
            required
            withAsterisk={false}
          />
          <TextInput
            name="password"
            type="password"
            label={t("signIn.password")}
            autoComplete="current-password"
            required
            withAsterisk={false}
          />
          <Button type="submit" loading={busy}>
            {t("signIn.title")}
          </Button>
          <SingleSignOn next={next} />
        </form>
        <p className={classes.hint}>{t("signIn.hint")}</p>
      </main>
    </>
  );
}
