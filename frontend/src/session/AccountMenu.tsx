import { ActionIcon, Menu } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Braces, KeyRound, LogOut, Scale, User, Users } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useMutation } from "urql";
import { BASE_PATH } from "../address/basePath";
import { PREFIX } from "../address/catalogPrefix";
import { graphql } from "../gql";
import { describeError } from "../ui/describeError";
import { InlineError } from "../ui/States";
import { roleName } from "./roleNames";
import type { Viewer } from "./viewer";

const SignOutDocument = graphql(`
  mutation SignOut {
    signOut { signedOut }
  }
`);

export function AccountMenu({ viewer }: { viewer: Viewer }) {
  const { t } = useTranslation();
  const [{ error }, requestSignOut] = useMutation(SignOutDocument);

  async function signOut() {
    const result = await requestSignOut({});
    if (!result.error) location.assign(`${BASE_PATH}/sign-in`);
  }

  return (
    <Menu width={240}>
      <Menu.Target>
        <ActionIcon variant="default" radius="xl" aria-label={t("account.label")}>
          <User />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          {[viewer.name, ...viewer.effectiveRoles.map((role) => roleName(role, t))].join(" · ")}
        </Menu.Label>
        <Menu.Item component={Link} to="/account" leftSection={<KeyRound />}>
          {t("account.own")}
        </Menu.Item>
        {viewer.actions.includes("ADMINISTER") && (
          <Menu.Item component={Link} to="/admin" leftSection={<Users />}>
            {t("account.administration")}
          </Menu.Item>
        )}
        <Menu.Item component="a" href={`${PREFIX}/graphiql`} leftSection={<Braces />}>
          {t("account.graphiql")}
        </Menu.Item>
        <Menu.Item component="a" href={`${BASE_PATH}/notice.txt`} leftSection={<Scale />}>
          {t("account.notices")}
        </Menu.Item>
        <Menu.Item onClick={signOut} closeMenuOnClick={false} leftSection={<LogOut />}>
          {t("account.signOut")}
        </Menu.Item>
        {error && <InlineError>{describeError(error, t)}</InlineError>}
      </Menu.Dropdown>
    </Menu>
  );
}
