import { Button } from "@mantine/core";
import { KeyRound } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import { graphql } from "../../gql";
import type { ApiTokensQuery } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { Loaded } from "../../ui/Loaded";
import { Row, Rows } from "../../ui/Rows";
import { EmptyState } from "../../ui/States";
import { ToneChip } from "../../ui/ToneChip";
import { useActionList } from "../useActionList";

const TokensDocument = graphql(`
  query ApiTokens($user: ID) {
    apiTokens(user: $user) { id name createdAt expiresAt scopes catalogName }
  }
`);

const RevokeDocument = graphql(`
  mutation RevokeApiToken($id: ID!) { apiTokenRevoke(id: $id) { userErrors { ...Mistake } } }
`);

/** The viewer's own tokens, or for an administrator those of the user with that id. */
export function TokenList({ user }: { user?: string }) {
  const { t } = useTranslation("access");
  const query = useQuery({ query: TokensDocument, variables: { user } });
  return (
    <Loaded query={query}>
      {({ apiTokens }) =>
        apiTokens.length === 0 ? (
          <EmptyState icon={KeyRound} title={t("tokens.empty")} text={t("tokens.emptyHint")} />
        ) : (
          <Rows label={t("tokens.title")}>
            {apiTokens.map((token) => (
              <TokenRow key={token.id} {...token} />
            ))}
          </Rows>
        )
      }
    </Loaded>
  );
}

function TokenRow(token: ApiTokensQuery["apiTokens"][number]) {
  const { id, name, createdAt, expiresAt, scopes, catalogName } = token;
  const { t } = useTranslation("access");
  const format = useFormat();
  const actionList = useActionList();
  const { run } = useChange();
  const hasExpired = expiresAt && Date.parse(expiresAt) < Date.now();

  const revoke = () =>
    run(() => send(RevokeDocument, { id }), {
      done: t("tokens.revoked", { name }),
      confirm: {
        title: t("tokens.askToRevoke", { name }),
        text: t("tokens.revokeHint"),
        action: t("tokens.revoke"),
        danger: true,
      },
    });

  return (
    <Row
      name={name}
      badges={hasExpired && <ToneChip tone="bad">{t("tokens.expired")}</ToneChip>}
      text={scopes ? actionList(scopes) : t("tokens.unscoped")}
      notes={[
        t("tokens.created", { date: format.date(createdAt) }),
        expiresAt ? t("tokens.until", { time: format.time(expiresAt) }) : t("tokens.lasting"),
        catalogName && t("tokens.onlyIn", { name: catalogName }),
        catalogName === "" && t("tokens.inLostCatalog"),
      ]}
    >
      <Button variant="default" aria-label={t("tokens.revokeNamed", { name })} onClick={revoke}>
        {t("tokens.revoke")}
      </Button>
    </Row>
  );
}
