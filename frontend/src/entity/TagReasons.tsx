import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../gql";
import type { EntityTitleFragment } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { describeError } from "../ui/describeError";
import { Muted } from "../ui/Facts";
import { InlineError, Loading } from "../ui/States";
import { DeletedChip } from "./Chips";
import { EntityLink } from "./EntityLink";
import { kindLabel } from "./labels";
import classes from "./TagReasons.module.css";

const TagReasonsDocument = graphql(`
  query TagReasons($id: ID!, $language: String) {
    entity(id: $id) {
      id
      classifications {
        typeName
        reasons(first: 3) { totalCount nodes { path { entity { ...EntityTitle } } } }
      }
    }
  }
`);

/** The paths by which a tag came to an entity, from its nearest sources. */
export function TagReasons({ id, name }: { id: string; name: string }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const [{ data, error }] = useQuery({ query: TagReasonsDocument, variables: { id, language } });
  const copies = data?.entity?.classifications.filter(({ typeName }) => typeName === name) ?? [];
  const paths = copies.flatMap(({ reasons }) =>
    reasons.nodes.map(({ path }) => path.map(({ entity }) => entity)),
  );
  const hidden = copies.reduce((sum, { reasons }) => sum + reasons.totalCount, 0) - paths.length;
  return (
    <div className={classes.reasons}>
      <h2>{t("tags.why", { name })}</h2>
      <div className={classes.paths}>
        {error && <InlineError>{describeError(error, t)}</InlineError>}
        {!data && !error && <Loading />}
        {data && copies.length === 0 && <Muted>{t("tags.gone")}</Muted>}
        {paths.map((steps) => (
          <Path key={steps[0]?.id} steps={steps} />
        ))}
        {hidden > 0 && <Muted>{t("tags.moreSources", { count: hidden })}</Muted>}
      </div>
      <Link to="/search" search={{ tag: [name] }} className={classes.find}>
        {t("entity.findTagged", { name })}
      </Link>
    </div>
  );
}

function Path({ steps }: { steps: EntityTitleFragment[] }) {
  const { t } = useTranslation();
  return (
    <ol className={classes.path}>
      {steps.map((entity, position) => {
        const kind = kindLabel(entity, t);
        return (
          <li key={entity.id}>
            <EntityLink entity={entity} /> <DeletedChip status={entity.status} />
            <p>{position === 0 ? t("tags.source", { kind }) : kind}</p>
          </li>
        );
      })}
    </ol>
  );
}
