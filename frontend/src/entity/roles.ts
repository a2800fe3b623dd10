import {
  BookOpen,
  Box,
  BrainCircuit,
  ChartColumn,
  CirclePlay,
  Cog,
  Columns3,
  Database,
  File,
  Folder,
  FolderTree,
  Layers,
  LayoutDashboard,
  Library,
  type LucideIcon,
  Puzzle,
  Radio,
  Server,
  Shapes,
  SquareFunction,
  Table2,
  User,
  Users,
} from "lucide-react";
import type { EntityRole } from "../gql/graphql";

const ROLE_ICONS: Record<EntityRole, LucideIcon> = {
  SYSTEM: Server,
  DATABASE: Database,
  SCHEMA: FolderTree,
  TABLE: Table2,
  COLUMN: Columns3,
  TOPIC: Radio,
  FILE: File,
  JOB: Cog,
  COLUMN_JOB: SquareFunction,
  RUN: CirclePlay,
  DASHBOARD: LayoutDashboard,
  CHART: ChartColumn,
  ML_MODEL: BrainCircuit,
  DOMAIN: Shapes,
  LAYER: Layers,
  PERSON: User,
  TEAM: Users,
  GLOSSARY: Library,
  CATEGORY: Folder,
  TERM: BookOpen,
  DETAIL: Puzzle,
};

/** Users' own types may declare no role. */
export type OptionalRole = EntityRole | null | undefined;

export const ROLES = Object.keys(ROLE_ICONS) as EntityRole[];

export const isRole = (text: string): text is EntityRole => Object.hasOwn(ROLE_ICONS, text);

export const roleIcon = (role: OptionalRole) => (role ? ROLE_ICONS[role] : Box);

/** What holds data. */
export const isDataset = (role: OptionalRole) =>
  role === "TABLE" || role === "TOPIC" || role === "FILE";

export const CONTAINER_ROLES: EntityRole[] = ["SYSTEM", "DATABASE", "SCHEMA"];

export const isContainer = (role: OptionalRole) => CONTAINER_ROLES.some((it) => it === role);

export const isJob = (role: OptionalRole) => role === "JOB" || role === "COLUMN_JOB";

export const isVocabulary = (role: OptionalRole) =>
  role === "GLOSSARY" || role === "CATEGORY" || role === "TERM";

/** Things of the business go by their display names; a table's own name is what SQL needs. */
export const isBusiness = (role: OptionalRole) =>
  isVocabulary(role) ||
  role === "DOMAIN" ||
  role === "LAYER" ||
  role === "PERSON" ||
  role === "TEAM";

/** What the data map draws. */
export const ASSET_ROLES: EntityRole[] = [
  "TABLE",
  "TOPIC",
  "FILE",
  "DASHBOARD",
  "CHART",
  "ML_MODEL",
];
