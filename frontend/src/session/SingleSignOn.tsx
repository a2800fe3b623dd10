import { Button } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { BASE_PATH } from "../address/basePath";
import { addressAfterSignIn } from "../address/signIn";
import { graphql } from "../gql";

const PathDocument = graphql(`
  query SingleSignOnPath { singleSignOnPath }
`);

/** The way to the OpenID provider, if the server has one. */
export function SingleSignOn({ next }: { next: string | undefined }) {
  const { t } = useTranslation();
  const path = useQuery({ query: PathDocument })[0].data?.singleSignOnPath;
  if (!path) return null;
  const back = addressAfterSignIn(next, location.origin).slice(location.origin.length);
  const href = `${BASE_PATH}${path}?${new URLSearchParams({ next: back })}`;
  return (
    <Button component="a" variant="default" href={href}>
      {t("signIn.singleSignOn")}
    </Button>
  );
}
