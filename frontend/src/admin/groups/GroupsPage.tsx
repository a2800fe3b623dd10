import { Users } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import { Loaded } from "../../ui/Loaded";
import { Row, Rows } from "../../ui/Rows";
import { EmptyState } from "../../ui/States";
import { DeleteAction, EditAction } from "../RowActions";
import { useRoleWords } from "../roles/useRoleWords";
import { Section } from "../Section";
import { type Group, GroupsDocument } from "./documents";
import { GroupDialog } from "./GroupDialog";

const DeleteDocument = graphql(`
  mutation DeleteUserGroup($name: String!) { groupDelete(name: $name) { userErrors { ...Mistake } } }
`);

export function GroupsPage() {
  const { t } = useTranslation("admin");
  const words = useRoleWords();
  const query = useQuery({ query: GroupsDocument });
  const [dialog, setDialog] = useState<{ group?: Group }>();
  const add = { label: t("groups.add"), onClick: () => setDialog({}) };
  return (
    <Section title={t("groups.title")} lead={t("groups.lead")} add={add}>
      <Loaded query={query}>
        {({ groups }) =>
          groups.length === 0 ? (
            <EmptyState icon={Users} title={t("groups.empty")} text={t("groups.emptyHint")} />
          ) : (
            <Rows label={t("groups.title")}>
              {groups.map((group) => (
                <Row
                  key={group.name}
                  name={group.name}
                  text={group.description}
                  notes={[words.list(group.roles) || t("users.noRole")]}
                >
                  <EditAction name={group.name} onClick={() => setDialog({ group })} />
                  <DeleteAction
                    name={group.name}
                    consequence={t("groups.deleteHint")}
                    write={() => send(DeleteDocument, { name: group.name })}
                  />
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
      {dialog && (
        <GroupDialog
          {...dialog}
          taken={query[0].data?.groups.map(({ name }) => name) ?? []}
          onClose={() => setDialog(undefined)}
        />
      )}
    </Section>
  );
}
