import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { useActionList } from "../../access/useActionList";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import { Loaded } from "../../ui/Loaded";
import { Row, Rows } from "../../ui/Rows";
import { ToneChip } from "../../ui/ToneChip";
import { DeleteAction, EditAction } from "../RowActions";
import { Section } from "../Section";
import { type Role, RolesDocument } from "./documents";
import { RoleDialog } from "./RoleDialog";
import { useRoleWords } from "./useRoleWords";

const DeleteDocument = graphql(`
  mutation DeleteRole($name: String!) { roleDelete(name: $name) { userErrors { ...Mistake } } }
`);

/** Built-in roles first, from the least to the most that they allow. */
const rankOf = ({ isBuiltIn, actions }: Role) =>
  isBuiltIn ? (actions.includes("ADMINISTER") ? 99 : actions.length) : 100;

export function RolesPage() {
  const { t } = useTranslation("admin");
  const words = useRoleWords();
  const actionList = useActionList();
  const query = useQuery({ query: RolesDocument });
  const [dialog, setDialog] = useState<{ role?: Role }>();
  const add = { label: t("userRoles.add"), onClick: () => setDialog({}) };
  return (
    <Section title={t("userRoles.title")} lead={t("userRoles.lead")} add={add}>
      <Loaded query={query}>
        {({ roles }) => (
          <Rows label={t("userRoles.title")}>
            {roles
              .toSorted((one, other) => rankOf(one) - rankOf(other))
              .map((role) => (
                <Row
                  key={role.name}
                  name={words.title(role.name)}
                  badges={role.isBuiltIn && <ToneChip>{t("userRoles.builtIn")}</ToneChip>}
                  text={words.description(role)}
                  notes={[actionList(role.actions)]}
                >
                  {!role.isBuiltIn && (
                    <>
                      <EditAction name={role.name} onClick={() => setDialog({ role })} />
                      <DeleteAction
                        name={role.name}
                        consequence={t("userRoles.deleteHint")}
                        write={() => send(DeleteDocument, { name: role.name })}
                      />
                    </>
                  )}
                </Row>
              ))}
          </Rows>
        )}
      </Loaded>
      {dialog && (
        <RoleDialog
          {...dialog}
          taken={query[0].data?.roles.map(({ name }) => name) ?? []}
          onClose={() => setDialog(undefined)}
        />
      )}
    </Section>
  );
}
