import { graphql } from "../../gql";

graphql(`
  fragment EditOutcome on EffectPayload {
    effect { ...EffectCounts all: changed(first: 1000) { totalCount nodes { id } } }
    userErrors { ...Mistake }
  }
`);

export const ClassifyDocument = graphql(`
  mutation EditClassify(
    $entities: [EntityReference!], $search: SearchInput, $tag: ClassificationInput!, $dryRun: Boolean! = false
  ) {
    outcome: entitiesClassify(
      entities: $entities, search: $search, classifications: [$tag], dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const UnclassifyDocument = graphql(`
  mutation EditUnclassify(
    $entities: [EntityReference!], $search: SearchInput, $name: String!, $dryRun: Boolean! = false
  ) {
    outcome: entitiesUnclassify(
      entities: $entities, search: $search, classifications: [$name], dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const AssignTermDocument = graphql(`
  mutation EditAssignTerm(
    $entities: [EntityReference!], $search: SearchInput, $id: ID!, $dryRun: Boolean! = false
  ) {
    outcome: entitiesTermsAssign(
      entities: $entities, search: $search, terms: [{ id: $id }], dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const UnassignTermDocument = graphql(`
  mutation EditUnassignTerm(
    $entities: [EntityReference!], $search: SearchInput, $id: ID!, $dryRun: Boolean! = false
  ) {
    outcome: entitiesTermsUnassign(
      entities: $entities, search: $search, terms: [{ id: $id }], dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const AddOwnerDocument = graphql(`
  mutation EditAddOwner(
    $entities: [EntityReference!], $search: SearchInput, $id: ID!, $dryRun: Boolean! = false
  ) {
    outcome: entitiesOwnersAdd(
      entities: $entities, search: $search, owners: [{ id: $id }], dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const RemoveOwnerDocument = graphql(`
  mutation EditRemoveOwner(
    $entities: [EntityReference!], $search: SearchInput, $id: ID!, $dryRun: Boolean! = false
  ) {
    outcome: entitiesOwnersRemove(
      entities: $entities, search: $search, owners: [{ id: $id }], dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const AddLabelDocument = graphql(`
  mutation EditAddLabel(
    $entities: [EntityReference!], $search: SearchInput, $label: String!, $dryRun: Boolean! = false
  ) {
    outcome: entitiesLabelsAdd(
      entities: $entities, search: $search, labels: [$label], dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const RemoveLabelDocument = graphql(`
  mutation EditRemoveLabel(
    $entities: [EntityReference!], $search: SearchInput, $label: String!, $dryRun: Boolean! = false
  ) {
    outcome: entitiesLabelsRemove(
      entities: $entities, search: $search, labels: [$label], dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const SetDomainDocument = graphql(`
  mutation EditSetDomain(
    $entities: [EntityReference!], $search: SearchInput, $to: EntityReference, $dryRun: Boolean! = false
  ) {
    outcome: entitiesDomainSet(
      entities: $entities, search: $search, domain: $to, dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const SetLayerDocument = graphql(`
  mutation EditSetLayer(
    $entities: [EntityReference!], $search: SearchInput, $to: EntityReference, $dryRun: Boolean! = false
  ) {
    outcome: entitiesLayerSet(
      entities: $entities, search: $search, layer: $to, dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const SetLifecycleDocument = graphql(`
  mutation EditSetLifecycle(
    $entities: [EntityReference!], $search: SearchInput, $to: LifecycleInput, $dryRun: Boolean! = false
  ) {
    outcome: entitiesLifecycleSet(
      entities: $entities, search: $search, lifecycle: $to, dryRun: $dryRun
    ) { ...EditOutcome }
  }
`);

export const UpdateEntityDocument = graphql(`
  mutation EditEntity($id: ID!, $change: EntityChange!, $version: Int) {
    entityUpdate(entity: { id: $id }, change: $change, expectedVersion: $version) {
      entity { id attributes { name json source } }
      userErrors { ...Mistake }
    }
  }
`);

export const RenameDocument = graphql(`
  mutation RenameEntity($id: ID!, $name: String, $qualifiedName: String) {
    entityRename(entity: { id: $id }, name: $name, qualifiedName: $qualifiedName) {
      userErrors { ...Mistake }
    }
  }
`);
