import * as v from "valibot";
import { param } from "../address/queryString";
import type { ChangeKind } from "../gql/graphql";

export const TOPICS = ["all", "values", "tags", "terms", "links"] as const;

export type Topic = (typeof TOPICS)[number];

export const KINDS_OF: Record<Topic, ChangeKind[] | undefined> = {
  all: undefined,
  values: ["UPDATED", "RENAMED", "ASPECT_CHANGED"],
  tags: ["TAG_ADDED", "TAG_CHANGED", "TAG_REMOVED", "TAG_GAINED", "TAG_LOST"],
  terms: ["TERM_ASSIGNED", "TERM_UNASSIGNED"],
  links: ["LINK_ADDED", "LINK_CHANGED", "LINK_REMOVED"],
};

export const topicParam = param(v.picklist(TOPICS));
