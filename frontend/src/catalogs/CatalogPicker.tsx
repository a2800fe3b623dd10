import { useDebouncedValue } from "@mantine/hooks";
import { Database } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../api/refresh";
import { graphql } from "../gql";
import { describeError } from "../ui/describeError";
import { OptionText, SearchSelect, type SearchSelectLook } from "../ui/SearchSelect";

const TYPING_PAUSE_MS = 150;

const CatalogOptionsDocument = graphql(`
  query CatalogOptions($text: String!) {
    catalogs(text: $text, first: 50) { nodes { name description } }
  }
`);

type Props = SearchSelectLook & { exclude?: string[]; onPick: (name: string) => void };

/** Finds a catalog that the viewer may enter. The server filters, since there may be thousands. */
export function CatalogPicker({ exclude, onPick, ...look }: Props) {
  const { t } = useTranslation();
  const [draft, setDraft] = useState("");
  const [text] = useDebouncedValue(draft.trim(), TYPING_PAUSE_MS);
  const [{ data, error, fetching }] = useQuery({
    query: CatalogOptionsDocument,
    variables: { text },
    context: NOT_LIVE,
  });
  const options = data?.catalogs.nodes.filter(({ name }) => !exclude?.includes(name));
  // Enter takes the first, which should be the one that was spelt out.
  options?.sort((one, other) => Number(other.name === text) - Number(one.name === text));
  return (
    <SearchSelect
      {...look}
      text={draft}
      onType={setDraft}
      options={options}
      loading={fetching || text !== draft.trim()}
      problem={error && describeError(error, t)}
      keyOf={({ name }) => name}
      draw={({ name, description }) => (
        <OptionText icon={<Database />} name={name} note={description} />
      )}
      onPick={({ name }) => {
        setDraft("");
        onPick(name);
      }}
    />
  );
}
