import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { TermChips } from "../entity/Chips";
import { Description } from "../entity/Description";
import { EntityLink } from "../entity/EntityLink";
import { kindLabel } from "../entity/labels";
import { Owners } from "../entity/Owners";
import { TagChips } from "../entity/TagChips";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { CopyButton } from "../ui/CopyButton";
import { describeError } from "../ui/describeError";
import { Fact, Facts } from "../ui/Facts";
import { SqlBlock } from "../ui/SqlBlock";
import { InlineError, Loading } from "../ui/States";
import classes from "./Details.module.css";

const EntityFactsDocument = graphql(`
  query EntityFacts($id: ID!, $language: String) {
    entity(id: $id) {
      ...EntityTitle
      ...EntityChips
      ...EntityDescription
      dataType
      code
      ownerName
      owners { ...EntityTitle }
    }
  }
`);

/** What the graph itself does not fetch about an entity. */
export function EntityFacts({ id, isNamed = false }: { id: string; isNamed?: boolean }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const [{ data, error }] = useQuery({ query: EntityFactsDocument, variables: { id, language } });
  if (error) return <InlineError>{describeError(error, t)}</InlineError>;
  if (!data) return <Loading />;
  const { entity } = data;
  if (!entity) return <InlineError>{t("asset.missing")}</InlineError>;
  return (
    <>
      <Description entity={entity} />
      <Facts>
        {isNamed && (
          <Fact label={kindLabel(entity, t)}>
            <EntityLink entity={entity} />
          </Fact>
        )}
        {entity.dataType && (
          <Fact label={t("entity.dataType")}>
            <code>{entity.dataType}</code>
          </Fact>
        )}
        {(entity.owners.length > 0 || entity.ownerName) && (
          <Fact label={t("entity.owner")}>
            <Owners owners={entity.owners} ownerName={entity.ownerName} />
          </Fact>
        )}
        {entity.terms.length > 0 && (
          <Fact label={t("entity.terms")}>
            <TermChips terms={entity.terms} />
          </Fact>
        )}
        {entity.classifications.length > 0 && (
          <Fact label={t("entity.tags")}>
            <TagChips tags={entity.classifications} holderId={id} />
          </Fact>
        )}
      </Facts>
      {entity.code && (
        <div className={classes.code}>
          <div>
            <h3>{t("asset.tabs.code")}</h3>
            <CopyButton text={entity.code} label={t("copy.code")} />
          </div>
          <SqlBlock code={entity.code} />
        </div>
      )}
    </>
  );
}
