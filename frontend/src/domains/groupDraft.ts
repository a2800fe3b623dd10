import type { PickedEntity } from "../entity/EntityPicker";
import {
  changedTranslations,
  type TranslationRow,
  translationRows,
} from "../entity/edit/translations";
import { changedValues } from "../entity/values/valueTypes";
import type { EntityChange } from "../gql/graphql";
import { changedLinks } from "../types/entity/links";

export type GroupKind = "domain" | "layer";

export type GroupDraft = {
  name: string;
  description: string;
  position: number | undefined;
  parent: PickedEntity[];
  owners: PickedEntity[];
  translations: TranslationRow[];
};

export const BLANK: GroupDraft = {
  name: "",
  description: "",
  position: undefined,
  parent: [],
  owners: [],
  translations: translationRows([]),
};

export const qualifiedNameOf = (name: string, kind: GroupKind) => `${name.trim()}@${kind}s`;

const LINKS = [
  { name: "parentDomain", many: false },
  { name: "owners", many: true },
];

/** What turns one draft into another. With `naming`, the qualified name follows the name. */
export function changeBetween(from: GroupDraft, to: GroupDraft, naming?: GroupKind) {
  const values = ({ name, position }: GroupDraft) => ({
    name: name.trim(),
    qualifiedName: naming && qualifiedNameOf(name, naming),
    position,
  });
  const links = ({ parent, owners }: GroupDraft) =>
    new Map(Object.entries({ parentDomain: parent, owners }));
  return {
    attributes: changedValues(values(from), values(to)),
    description: from.description === to.description ? undefined : to.description.trim(),
    links: changedLinks(LINKS, links(from), links(to)),
    translations: changedTranslations(from.translations, to.translations),
  } satisfies EntityChange;
}
