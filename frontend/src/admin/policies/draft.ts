import type { PolicyInput } from "../../gql/graphql";
import type { Policy } from "./documents";

export type PolicyDraft = Omit<Policy, "id">;
export type People = Policy["appliesTo"];
export type Selection = Policy["selection"];

/** What a policy can mask on entities of any type. */
export const OF_ANY_TYPE = ["$code", "$description", "$statistics", "$properties"] as const;

const NOBODY: People = { users: [], groups: [], roles: [] };

export const NEW_POLICY: PolicyDraft = {
  name: "",
  description: "",
  disabled: false,
  effect: "DENY",
  actions: ["SEE"],
  attributes: [],
  appliesTo: NOBODY,
  except: NOBODY,
  selection: { types: [], classifications: [], containers: [], domains: [], owners: [], terms: [] },
};

export const weighsActions = ({ effect }: PolicyDraft) => effect === "ALLOW" || effect === "DENY";

export const isComplete = (draft: PolicyDraft) =>
  weighsActions(draft)
    ? draft.actions.length > 0
    : draft.effect !== "MASK" || draft.attributes.length > 0;

const peopleInput = ({ users, groups, roles }: People) => ({ users, groups, roles });

const references = (entities: { id: string }[]) => entities.map(({ id }) => ({ id }));

/** A draft keeps what was chosen under another effect, which the server would refuse. */
export function toInput(draft: PolicyDraft): PolicyInput {
  const { name, description, disabled, effect, selection } = draft;
  return {
    ...{ name, description, disabled, effect },
    actions: weighsActions(draft) ? draft.actions : [],
    attributes: effect === "MASK" ? draft.attributes : [],
    appliesTo: peopleInput(draft.appliesTo),
    except: peopleInput(draft.except),
    selection: {
      types: selection.types,
      classifications: selection.classifications,
      containers: references(selection.containers),
      domains: references(selection.domains),
      owners: references(selection.owners),
      terms: references(selection.terms),
    },
  };
}
