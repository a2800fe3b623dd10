import { graphql } from "../../gql";

export const BlockDocument = graphql(`
  mutation BlockTag($link: LinkReference!, $tag: ClassificationReference!, $dryRun: Boolean!) {
    outcome: classificationBlock(link: $link, classification: $tag, dryRun: $dryRun) {
      effect { ...EffectCounts }
      userErrors { ...Mistake }
    }
  }
`);

export const UnblockDocument = graphql(`
  mutation UnblockTag($link: LinkReference!, $tag: ClassificationReference!, $dryRun: Boolean!) {
    outcome: classificationUnblock(link: $link, classification: $tag, dryRun: $dryRun) {
      effect { ...EffectCounts }
      userErrors { ...Mistake }
    }
  }
`);
