import type { TFunction } from "i18next";
import { isRefusal } from "../../api/Refusal";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import type { EntityInput } from "../../gql/graphql";

const CreateDocument = graphql(`
  mutation CreateEntity($entity: EntityInput!) {
    entitiesUpsert(entities: [$entity], revive: false) { results { id } userErrors { ...Mistake } }
  }
`);

/** Makes an entity and gives its id. It never writes over one that has the same name. */
export async function createEntity(input: EntityInput, t: TFunction) {
  try {
    const data = await send(CreateDocument, { entity: { ...input, expectedVersion: 0 } });
    return data.entitiesUpsert.results?.[0]?.id;
  } catch (error) {
    throw isRefusal(error, "VERSION_CONFLICT") ? new Error(t("types.entity.taken")) : error;
  }
}
