import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../gql";
import type { EntityRole, EntityTitleFragment, PickerOptionFragment } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { describeError } from "../ui/describeError";
import { OptionText, SearchSelect, type SearchSelectLook } from "../ui/SearchSelect";
import { RoleIcon } from "./EntityLink";
import { kindAndPlace, titleOf } from "./labels";

const TYPING_PAUSE_MS = 120;

graphql(`
  fragment PickerOption on Entity {
    ...EntityTitle
    qualifiedName
    ancestors { id name role displayName(language: $language) }
  }
`);

const PickerOptionsDocument = graphql(`
  query PickerOptions($text: String!, $typed: Boolean!, $filter: SearchFilter, $language: String) {
    search(filter: $filter, first: 30) @skip(if: $typed) { nodes { ...PickerOption } }
    suggestions(text: $text, filter: $filter, first: 12) @include(if: $typed) {
      hits { score node { ...PickerOption } }
    }
  }
`);

export type PickedEntity = EntityTitleFragment;

export type EntityScope = {
  roles?: EntityRole[];
  /** Entity types, with their subtypes. */
  types?: string[];
  /** The ids of entities that are not on offer. */
  exclude?: string[];
};

type Props = SearchSelectLook & EntityScope & { onPick: (entity: PickerOptionFragment) => void };

/** Finds an entity as one types. */
export function EntityPicker({ roles, types, exclude, onPick, ...look }: Props) {
  const { t } = useTranslation();
  const [draft, setDraft] = useState("");
  const [text] = useDebouncedValue(draft.trim(), TYPING_PAUSE_MS);
  const [{ data, error, fetching }] = useQuery({
    query: PickerOptionsDocument,
    variables: { text, typed: text !== "", filter: { roles, types }, language: useLanguage() },
  });
  const found =
    data?.search?.nodes ??
    data?.suggestions
      ?.flatMap(({ hits }) => hits)
      .sort((a, b) => b.score - a.score)
      .map(({ node }) => node);

  return (
    <SearchSelect
      {...look}
      text={draft}
      onType={setDraft}
      options={found?.filter(({ id }) => !exclude?.includes(id))}
      loading={fetching || text !== draft.trim()}
      problem={error && describeError(error, t)}
      keyOf={({ id }) => id}
      draw={(entity) => (
        <OptionText
          icon={<RoleIcon of={entity.role} />}
          name={titleOf(entity)}
          note={kindAndPlace(entity, t)}
        />
      )}
      onPick={(entity) => {
        setDraft("");
        onPick(entity);
      }}
    />
  );
}
