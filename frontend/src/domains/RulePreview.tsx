import { useDebouncedValue } from "@mantine/hooks";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { RoleIcon } from "../entity/EntityLink";
import { graphql } from "../gql";
import { describeError } from "../ui/describeError";
import { Muted } from "../ui/Facts";
import { InlineError } from "../ui/States";
import classes from "./domains.module.css";
import type { RuleDraft } from "./rules";

const TYPING_PAUSE_MS = 200;

const RulePreviewDocument = graphql(`
  query RulePreview($rule: NamePatternInput!) {
    nameMatches(rule: $rule, first: 6) {
      totalCount
      nodes { id name role qualifiedName parent { id name } }
    }
  }
`);

/** What a pattern fits, as it is typed. */
export function RulePreview({ rule: { roles, onQualifiedName, ...rule } }: { rule: RuleDraft }) {
  const { t } = useTranslation();
  const [pattern] = useDebouncedValue(rule.pattern.trim(), TYPING_PAUSE_MS);
  const pause = pattern === "" || roles.length === 0;
  const [{ data, error }] = useQuery({
    query: RulePreviewDocument,
    variables: { rule: { pattern, roles, onQualifiedName } },
    pause,
  });
  const matches = pause ? undefined : data?.nameMatches;
  const { totalCount: count = 0, nodes = [] } = matches ?? {};
  return (
    <section className={classes.preview} aria-label={t("domains.rules.preview")}>
      <p role="status">
        {matches ? (
          <strong>
            {count > 0 ? t("domains.rules.fits", { count }) : t("domains.rules.fitsNothing")}
          </strong>
        ) : (
          <Muted>{t(pause ? "domains.rules.previewHint" : "states.loading")}</Muted>
        )}
      </p>
      {error && !pause && <InlineError>{describeError(error, t)}</InlineError>}
      <ul>
        {nodes.map(({ id, name, role, qualifiedName, parent }) => (
          <li key={id}>
            <RoleIcon of={role} size={14} />
            <span>{onQualifiedName ? qualifiedName : name}</span>
            {!onQualifiedName && <small>{parent?.name}</small>}
          </li>
        ))}
      </ul>
      {count > nodes.length && <Muted>{t("paging.others", { count: count - nodes.length })}</Muted>}
    </section>
  );
}
