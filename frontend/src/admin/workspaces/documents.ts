import { graphql } from "../../gql";
import type { WorkspacesQuery } from "../../gql/graphql";

export const WorkspacesDocument = graphql(`
  query Workspaces {
    workspaces { name description users groups mappings { catalog containers sources } }
  }
`);

export type Workspace = WorkspacesQuery["workspaces"][number];
export type Mapping = Workspace["mappings"][number];

export const isWhole = ({ containers, sources }: Mapping) =>
  containers.length + sources.length === 0;
