import { useEffect, useRef, useState } from "react";
import { useClient } from "urql";
import type { PickedEntity } from "../entity/EntityPicker";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";

const TitleDocument = graphql(`
  query TitleById($id: ID!, $language: String) { entity(id: $id) { ...EntityTitle } }
`);

const unknown = (id: string): PickedEntity => ({
  id,
  name: id,
  displayName: id,
  typeName: "",
  status: "ACTIVE",
});

/** One that is not found goes by its id, so that a form does not drop it unasked. */
export function useEntitiesById(ids: string[]): PickedEntity[] {
  const client = useClient();
  const language = useLanguage();
  const asked = useRef(new Set<string>());
  const [found, setFound] = useState<Record<string, PickedEntity>>({});
  useEffect(() => {
    for (const id of ids.filter((it) => !asked.current.has(it))) {
      asked.current.add(id);
      client.query(TitleDocument, { id, language }).then(({ data }) => {
        setFound((now) => ({ ...now, [id]: data?.entity ?? unknown(id) }));
      });
    }
  }, [client, ids, language]);
  return ids.map((id) => found[id] ?? { ...unknown(id), name: "…" });
}
