import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { TermChips } from "../../entity/Chips";
import { Description } from "../../entity/Description";
import { EntityLink } from "../../entity/EntityLink";
import { kindLabel } from "../../entity/labels";
import { Masked } from "../../entity/Masked";
import { masksCode } from "../../entity/masks";
import { Owners } from "../../entity/Owners";
import { TagChips } from "../../entity/TagChips";
import { graphql } from "../../gql";
import { useLanguage } from "../../i18n/useLanguage";
import { describeError } from "../../ui/describeError";
import { Fact, Facts } from "../../ui/Facts";
import { InlineError, Loading } from "../../ui/States";
import { LazyCode } from "./LazyCode";

const EdgeDerivation = lazy(() => import("../../derivation/EdgeDerivation"));

const EntityFactsDocument = graphql(`
  query EntityFacts($id: ID!, $language: String, $asOf: DateTime) {
    entity(id: $id, asOf: $asOf) {
      ...EntityTitle
      ...EntityChips
      ...EntityDescription
      dataType
      code
      ownerName
      owners { ...EntityTitle }
      container: parent { ...EntityTitle code }
    }
  }
`);

type Props = {
  id: string;
  asOf: string | undefined;
  /** Its name is not the panel's title, and so needs saying. */
  isNamed?: boolean;
  /** Its tags are left to the list of those that cross the step. */
  isStep?: boolean;
  /** For a column step: the column whose lines are lit in the SQL of the whole job. */
  column?: { id: string; name: string };
};

/** What the graph itself does not fetch about an entity. */
export function EntityFacts({ id, asOf, isNamed, isStep, column }: Props) {
  const { t } = useTranslation();
  const language = useLanguage();
  const [{ data, error }] = useQuery({
    query: EntityFactsDocument,
    variables: { id, language, asOf },
  });
  if (error) return <InlineError>{describeError(error, t)}</InlineError>;
  if (!data) return <Loading />;
  const { entity } = data;
  if (!entity) return <InlineError>{t("asset.missing")}</InlineError>;
  const job = entity.role === "COLUMN_JOB" ? entity.container : undefined;
  const named = job ?? entity;
  const code = entity.code && (
    <LazyCode title={t(job ? "lineage.expression" : "asset.tabs.code")} code={entity.code} />
  );
  return (
    <>
      <Description entity={entity} />
      {/* Derivations are known only of the present. */}
      {job && column && !asOf ? (
        <Suspense>
          <EdgeDerivation columnId={column.id} jobId={job.id} fallback={code} />
        </Suspense>
      ) : (
        code
      )}
      {job?.code && <LazyCode title={t("asset.tabs.code")} code={job.code} word={column?.name} />}
      <Facts>
        {isNamed && (
          <Fact label={kindLabel(named, t)}>
            <EntityLink entity={named} />
          </Fact>
        )}
        {!entity.code && masksCode(entity) && (
          <Fact label={t("asset.tabs.code")}>
            <Masked />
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
        {!isStep && entity.classifications.length > 0 && (
          <Fact label={t("entity.tags")}>
            <TagChips tags={entity.classifications} holderId={id} />
          </Fact>
        )}
      </Facts>
    </>
  );
}
