import { Tag } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../../gql";
import type { TagTypeFragment } from "../../gql/graphql";
import { describeError } from "../../ui/describeError";
import { OptionText, SearchSelect } from "../../ui/SearchSelect";

const SHOWN = 100;

graphql(`
  fragment TagType on TypeDefinition { name description allAttributes { ...AttributeField } }
`);

const TagTypesDocument = graphql(`
  query TagTypeChoices {
    types(category: CLASSIFICATION) { nodes { ...TagType } }
  }
`);

type Props = { exclude?: string[]; onPick: (type: TagTypeFragment) => void };

export function TagTypePicker({ exclude, onPick }: Props) {
  const { t } = useTranslation();
  const [text, setText] = useState("");
  const [{ data, error }] = useQuery({ query: TagTypesDocument });
  const wish = text.trim().toLowerCase();
  const holds = (words: string | null | undefined) => words?.toLowerCase().includes(wish) ?? false;
  const options = data?.types.nodes
    .filter(
      ({ name, description }) => !exclude?.includes(name) && (holds(name) || holds(description)),
    )
    .sort((a, b) => Number(holds(b.name)) - Number(holds(a.name)))
    .slice(0, SHOWN);
  return (
    <SearchSelect
      label={t("edits.findTag")}
      placeholder={t("edits.findTag")}
      inline
      hideLabel
      autoFocus
      text={text}
      onType={setText}
      options={options}
      problem={error && describeError(error, t)}
      keyOf={({ name }) => name}
      draw={(type) => <OptionText icon={<Tag />} name={type.name} note={type.description} />}
      onPick={onPick}
    />
  );
}
