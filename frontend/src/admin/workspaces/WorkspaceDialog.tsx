import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { CatalogPicker } from "../../catalogs/CatalogPicker";
import { graphql } from "../../gql";
import { FormDialog } from "../../ui/FormDialog";
import classes from "../admin.module.css";
import { GroupsField, UsersField } from "../fields/PeopleFields";
import { DescriptionInput, NameInput } from "../fields/TextFields";
import { useDraft, useIsTaken } from "../useDraft";
import { isWhole, type Workspace } from "./documents";
import { type MappingDraft, MappingPart } from "./MappingPart";

const SaveDocument = graphql(`
  mutation SaveWorkspace(
    $name: String!, $description: String!, $users: [String!]!, $groups: [String!]!
    $mappings: [WorkspaceMappingInput!]!
  ) {
    workspaceSave(
      name: $name, description: $description, users: $users, groups: $groups, mappings: $mappings
    ) { userErrors { ...Mistake } }
  }
`);

const NEW_WORKSPACE: Workspace = { name: "", description: "", users: [], groups: [], mappings: [] };

const draftOf = (workspace: Workspace) => ({
  ...workspace,
  mappings: workspace.mappings.map(
    (it, key): MappingDraft => ({ ...it, key, isPart: !isWhole(it) }),
  ),
});

const toInput = ({ catalog, containers, sources, isPart }: MappingDraft) =>
  isPart ? { catalog, containers, sources } : { catalog };

type Props = { workspace?: Workspace; taken: string[]; onClose: () => void };

export function WorkspaceDialog({ workspace, taken, onClose }: Props) {
  const { t } = useTranslation("admin");
  const { draft, change, form } = useDraft(draftOf(workspace ?? NEW_WORKSPACE), onClose);
  const { mappings } = draft;
  const isTaken = useIsTaken(taken, draft.name) && !workspace;
  // The server would take a part with nothing in it for the whole catalog.
  const hasEmptyPart = mappings.some((it) => it.isPart && isWhole(it));

  function map(catalog: string) {
    const key = (mappings.at(-1)?.key ?? -1) + 1;
    change({
      mappings: [...mappings, { key, catalog, containers: [], sources: [], isPart: false }],
    });
  }

  return (
    <FormDialog
      title={workspace ? t("actions.editNamed", { name: workspace.name }) : t("workspaces.add")}
      size={680}
      disabled={isTaken || hasEmptyPart}
      {...form((saved) => send(SaveDocument, { ...saved, mappings: saved.mappings.map(toInput) }))}
    >
      {!workspace && (
        <NameInput isTaken={isTaken} value={draft.name} onChange={(name) => change({ name })} />
      )}
      <DescriptionInput
        value={draft.description}
        onChange={(description) => change({ description })}
      />
      <div className={classes.columns}>
        <UsersField
          label={t("users.title")}
          value={draft.users}
          onChange={(users) => change({ users })}
        />
        <GroupsField
          label={t("groups.title")}
          value={draft.groups}
          onChange={(groups) => change({ groups })}
        />
      </div>
      <CatalogPicker
        label={t("workspaces.map")}
        exclude={mappings.map(({ catalog }) => catalog)}
        onPick={map}
      />
      {mappings.map((mapping, place) => (
        <MappingPart
          key={`${mapping.key} ${mapping.catalog}`}
          value={mapping}
          onChange={(changed) => change({ mappings: mappings.with(place, changed) })}
          onRemove={() => change({ mappings: mappings.toSpliced(place, 1) })}
        />
      ))}
    </FormDialog>
  );
}
