import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../../gql";
import type { NamesProps } from "../../ui/ChosenNames";
import { GroupsDocument } from "../groups/documents";
import { RolesDocument } from "../roles/documents";
import { useRoleWords } from "../roles/useRoleWords";
import { NamesField } from "./NamesField";

const TYPING_PAUSE_MS = 150;

const UserNamesDocument = graphql(`
  query UserNames($text: String!) { users(text: $text, first: 100) { nodes { name } } }
`);

export function UsersField(props: NamesProps) {
  const [draft, setDraft] = useState("");
  const [text] = useDebouncedValue(draft, TYPING_PAUSE_MS);
  const [{ data, error, fetching }] = useQuery({ query: UserNamesDocument, variables: { text } });
  return (
    <NamesField
      {...props}
      choices={data?.users.nodes}
      error={error}
      loading={fetching || text !== draft}
      onType={setDraft}
    />
  );
}

export function GroupsField(props: NamesProps) {
  const [{ data, error }] = useQuery({ query: GroupsDocument });
  const choices = data?.groups.map(({ name, description }) => ({ name, note: description }));
  return <NamesField {...props} choices={choices} error={error} />;
}

export function RolesField(props: Omit<NamesProps, "label"> & { label?: string }) {
  const { t } = useTranslation("admin");
  const words = useRoleWords();
  const [{ data, error }] = useQuery({ query: RolesDocument });
  const choices = data?.roles.map((role) => ({
    name: role.name,
    title: words.title(role.name),
    note: words.description(role),
  }));
  return <NamesField label={t("userRoles.title")} {...props} choices={choices} error={error} />;
}
