import { Shapes } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import { listOf } from "../../i18n/listOf";
import { Loaded } from "../../ui/Loaded";
import { Row, Rows } from "../../ui/Rows";
import { EmptyState } from "../../ui/States";
import { DeleteAction, EditAction } from "../RowActions";
import { Section } from "../Section";
import { isWhole, type Workspace, WorkspacesDocument } from "./documents";
import { WorkspaceDialog } from "./WorkspaceDialog";

const DeleteDocument = graphql(`
  mutation DeleteWorkspace($name: String!) {
    workspaceDelete(name: $name) { userErrors { ...Mistake } }
  }
`);

export function WorkspacesPage() {
  const { t } = useTranslation("admin");
  const query = useQuery({ query: WorkspacesDocument });
  const [dialog, setDialog] = useState<{ workspace?: Workspace }>();
  const add = { label: t("workspaces.add"), onClick: () => setDialog({}) };
  return (
    <Section title={t("workspaces.title")} lead={t("workspaces.lead")} add={add}>
      <Loaded query={query}>
        {({ workspaces }) =>
          workspaces.length === 0 ? (
            <EmptyState
              icon={Shapes}
              title={t("workspaces.empty")}
              text={t("workspaces.emptyHint")}
            />
          ) : (
            <Rows label={t("workspaces.title")}>
              {workspaces.map((workspace) => (
                <WorkspaceRow
                  key={workspace.name}
                  workspace={workspace}
                  onEdit={() => setDialog({ workspace })}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {dialog && (
        <WorkspaceDialog
          {...dialog}
          taken={query[0].data?.workspaces.map(({ name }) => name) ?? []}
          onClose={() => setDialog(undefined)}
        />
      )}
    </Section>
  );
}

function WorkspaceRow({ workspace, onEdit }: { workspace: Workspace; onEdit: () => void }) {
  const { t, i18n } = useTranslation("admin");
  const { name, description, users, groups, mappings } = workspace;
  const members = listOf([...groups, ...users], i18n.language);
  const reach = mappings.map((mapping) =>
    t(isWhole(mapping) ? "workspaces.allOf" : "workspaces.partOf", { name: mapping.catalog }),
  );
  return (
    <Row
      name={name}
      text={description}
      notes={[members ? t("workspaces.members", { members }) : t("workspaces.noMembers"), ...reach]}
    >
      <EditAction name={name} onClick={onEdit} />
      <DeleteAction
        name={name}
        consequence={t("workspaces.deleteHint")}
        write={() => send(DeleteDocument, { name })}
      />
    </Row>
  );
}
