import type { LinkProps } from "@tanstack/react-router";
import { Box, Braces, ClipboardList, Link2, ListOrdered, type LucideIcon, Tag } from "lucide-react";
import { roleIcon } from "../entity/roles";
import type { TypeCategory } from "../gql/graphql";
import type { TypeSummary } from "./useTypes";

export const CATEGORY_ICONS: Record<TypeCategory, LucideIcon> = {
  ENTITY: Box,
  BUSINESS_METADATA: ClipboardList,
  RELATIONSHIP: Link2,
  STRUCT: Braces,
  ENUM: ListOrdered,
  CLASSIFICATION: Tag,
};

export const typeIcon = ({ category, role }: Pick<TypeSummary, "category" | "role">) =>
  category === "ENTITY" ? roleIcon(role) : CATEGORY_ICONS[category];

/** Tags have pages of their own. */
export const typeLink = (name: string, category?: TypeCategory): LinkProps => ({
  to: category === "CLASSIFICATION" ? "/classifications/$name" : "/types/$name",
  params: { name },
});

/** A type as trees and tables list it: under its first supertype. */
export const typeItem = (type: TypeSummary) => ({
  id: type.name,
  parentId: type.superTypes[0]?.name,
  label: type.name,
  description: type.description,
  icon: typeIcon(type),
  count: type.entityCount,
  link: typeLink(type.name, type.category),
});
