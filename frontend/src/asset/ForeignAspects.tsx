import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { feedName } from "../entity/feedNames";
import { useAsOf } from "../entity/viewpoint";
import { graphql } from "../gql";
import { Card } from "../ui/Card";
import { describeError } from "../ui/describeError";
import { Muted } from "../ui/Facts";
import { InlineError } from "../ui/States";
import { useAsset } from "./assetQuery";
import classes from "./ForeignAspects.module.css";
import { indentJson } from "./indentJson";

const ForeignAspectsDocument = graphql(`
  query ForeignAspects($id: ID!) {
    entity(id: $id) { id foreignAspects { source name json } }
  }
`);

/** What DataHub and OpenLineage say beyond the model. It is known only of the present. */
export function ForeignAspects() {
  const { t } = useTranslation();
  const { id } = useAsset();
  const isPast = Boolean(useAsOf());
  const [{ data, error }] = useQuery({
    query: ForeignAspectsDocument,
    variables: { id },
    pause: isPast,
  });
  if (isPast) return null;
  if (error) return <InlineError>{describeError(error, t)}</InlineError>;
  const aspects = data?.entity?.foreignAspects ?? [];
  if (aspects.length === 0) return null;
  return (
    <Card header={<h2>{t("asset.foreignAspects")}</h2>}>
      {aspects.map((aspect) => (
        <Aspect key={`${aspect.source} ${aspect.name}`} {...aspect} />
      ))}
    </Card>
  );
}

/** One may run to megabytes, so it is laid out only when it is opened. */
function Aspect({ source, name, json }: Record<"source" | "name" | "json", string>) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details className={classes.aspect} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>
        <code>{name}</code> <Muted>{feedName(source)}</Muted>
      </summary>
      {isOpen && <pre>{indentJson(json)}</pre>}
    </details>
  );
}
