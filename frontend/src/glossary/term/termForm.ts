import type { PickedEntity } from "../../entity/EntityPicker";
import type { TermDetails, TermState } from "../../gql/graphql";

/** A term's details as its form holds them. */
export type TermForm = {
  summary: string;
  abbreviation: string;
  usage: string;
  examples: string[];
  state: TermState;
  categories: PickedEntity[];
  steward: PickedEntity[];
  formula: string;
  grain: string;
  authority: PickedEntity[];
};

const reference = ([entity]: PickedEntity[]) => (entity ? { id: entity.id } : null);

function detailsOf(form: TermForm): TermDetails {
  const formula = form.formula.trim();
  return {
    summary: form.summary.trim(),
    abbreviation: form.abbreviation.trim(),
    usage: form.usage.trim(),
    examples: form.examples.map((example) => example.trim()).filter(Boolean),
    state: form.state,
    categories: form.categories.map(({ id }) => id),
    steward: reference(form.steward),
    metric: formula
      ? { formula, grain: form.grain.trim() || null, authority: reference(form.authority) }
      : null,
  };
}

/** Only the details that differ, so that what others changed meanwhile stays. */
export function changedDetails(from: TermForm, to: TermForm): TermDetails {
  const before: Record<string, unknown> = detailsOf(from);
  return Object.fromEntries(
    Object.entries(detailsOf(to)).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
    ),
  );
}
