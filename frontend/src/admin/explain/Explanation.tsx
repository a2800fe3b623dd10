import { Link } from "@tanstack/react-router";
import { Ban, Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../../gql";
import type { Action } from "../../gql/graphql";
import { Fact, Facts } from "../../ui/Facts";
import { Loaded } from "../../ui/Loaded";
import classes from "../admin.module.css";

const ExplanationDocument = graphql(`
  query AccessExplanation($id: ID!, $action: Action!, $user: String!) {
    accessExplanation(id: $id, action: $action, user: $user) {
      isAllowed
      ground
      policy { id name }
      maskedBy { id name }
    }
  }
`);

export function Explanation(variables: { id: string; action: Action; user: string }) {
  const { t } = useTranslation("admin");
  // An answer from the cache might be of before a policy was changed.
  const query = useQuery({ query: ExplanationDocument, variables, requestPolicy: "network-only" });
  return (
    <Loaded query={query}>
      {({ accessExplanation: { isAllowed, ground, policy, maskedBy } }) => (
        <div className={classes.answer} data-allowed={isAllowed || undefined}>
          <h2>
            {isAllowed ? <Check /> : <Ban />}
            {t(isAllowed ? "explain.allowed" : "explain.refused")}
          </h2>
          <Facts>
            <Fact label={t("explain.why")}>{t(`explain.grounds.${ground}`)}</Fact>
            {policy && (
              <Fact label={t("explain.policy")}>
                <PolicyLink name={policy.name} />
              </Fact>
            )}
            {maskedBy.length > 0 && (
              <Fact label={t("explain.maskedBy")}>
                {maskedBy.map(({ id, name }) => (
                  <PolicyLink key={id} name={name} />
                ))}
              </Fact>
            )}
          </Facts>
        </div>
      )}
    </Loaded>
  );
}

function PolicyLink({ name }: { name: string }) {
  return (
    <Link to="/admin/policies" search={{ q: name }}>
      {name}
    </Link>
  );
}
