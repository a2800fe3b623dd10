import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Ban, Pencil, Search, Workflow } from "lucide-react";
import { use, useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../gql";
import type { ClassificationInput, HeldTagFragment, TagTypeFragment } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import { useLanguage } from "../i18n/useLanguage";
import { useAbilities } from "../session/useAbilities";
import { describeError } from "../ui/describeError";
import { Fact, Facts, Muted } from "../ui/Facts";
import { InlineError, Loading } from "../ui/States";
import { settingsOf } from "./edit/tagSettings";
import { targetsOf } from "./edit/targets";
import { useEdits } from "./edit/useEdits";
import { fieldLabel } from "./fieldLabels";
import { Locked } from "./Masked";
import classes from "./TagCard.module.css";
import { TagPath } from "./TagPath";
import { ValueView } from "./values/ValueView";
import { asValues } from "./values/valueTypes";
import { useAsOf, Viewpoint } from "./viewpoint";

graphql(`
  fragment TagSettings on Classification {
    typeName direct values propagate outlivesDelete validity { start end }
  }
`);

graphql(`
  fragment HeldTag on Classification {
    ...TagSettings
    type { ...TagType }
    reasons(first: 3) { totalCount nodes { path { ...TagStep } } }
  }
`);

const TagCardDocument = graphql(`
  query TagCard($id: ID!, $language: String, $asOf: DateTime) {
    entity(id: $id, asOf: $asOf) { id role allowedActions classifications { ...HeldTag } }
  }
`);

export type OwnTag = { type: TagTypeFragment; settings: ClassificationInput };

type Props = { id: string; name: string; onEdit: (tag: OwnTag) => void; onClose: () => void };

/** What a tag says on one entity, and the paths by which it came from its nearest sources. */
export default function TagCard({ id, name, onEdit, onClose }: Props) {
  const { t } = useTranslation();
  const asOf = useAsOf();
  const { canTag } = useAbilities();
  const isDeleted = use(Viewpoint).isDeleted;
  const { removeTag } = useEdits(targetsOf(id));
  const [isBlocking, setIsBlocking] = useState(false);
  const variables = { id, asOf, language: useLanguage() };
  const [{ data, error }] = useQuery({ query: TagCardDocument, variables });
  if (!data) return error ? <InlineError>{describeError(error, t)}</InlineError> : <Loading />;

  const copies = data.entity?.classifications.filter(({ typeName }) => typeName === name) ?? [];
  const own = copies.find(({ direct }) => direct);
  const shown = own ?? copies[0];
  const reasons = copies.flatMap((copy) => copy.reasons.nodes);
  const paths = reasons.map(({ path }) => path).filter((path) => path.length > 1);
  const hidden = copies.reduce((sum, it) => sum + it.reasons.totalCount, 0) - reasons.length;
  // A source that is hidden from the viewer gives no reason.
  const isUnexplained = copies.some((copy) => !copy.direct && copy.reasons.totalCount === 0);
  const isCurrent = !asOf && !isDeleted;
  const editable = isCurrent && data.entity?.allowedActions.includes("TAG");
  const leaving = (action: () => void) => () => {
    onClose();
    action();
  };

  return (
    <>
      <div className={classes.body}>
        <Muted>{t(own ? "tags.putHere" : shown ? "tags.cameHere" : "tags.gone")}</Muted>
        {shown && <TagFacts tag={shown} />}
        {paths.map((path) => (
          <TagPath
            key={path[0]?.entity.id}
            name={name}
            path={path}
            isBlocking={isBlocking}
            onBlock={onClose}
          />
        ))}
        {isUnexplained && <Locked>{t("tags.hiddenSource")}</Locked>}
        {hidden > 0 && <Muted>{t("tags.moreSources", { count: hidden })}</Muted>}
      </div>
      <div className={classes.actions}>
        {paths.length > 0 && (
          <Button
            leftSection={<Workflow size={14} />}
            renderRoot={(props) => (
              <Link
                {...props}
                to="/asset/$id/lineage"
                params={{ id }}
                search={{ tag: name, asOf }}
              />
            )}
          >
            {t("tags.showInLineage")}
          </Button>
        )}
        {paths.length > 0 && isCurrent && canTag && (
          <Button
            variant="default"
            leftSection={<Ban size={14} />}
            aria-pressed={isBlocking}
            onClick={() => setIsBlocking(!isBlocking)}
          >
            {t("tags.blockOnStep")}
          </Button>
        )}
        {own && editable && (
          <>
            <Button
              variant="default"
              leftSection={<Pencil size={14} />}
              onClick={leaving(() => onEdit({ type: own.type, settings: settingsOf(own) }))}
            >
              {t("actions.edit")}
            </Button>
            <Button variant="default" onClick={leaving(() => removeTag(name, settingsOf(own)))}>
              {t("actions.remove")}
            </Button>
          </>
        )}
        <Link
          to="/search"
          search={{ tag: [name] }}
          className={classes.find}
          aria-label={t("entity.findTagged", { name })}
          title={t("entity.findTagged", { name })}
        >
          <Search />
        </Link>
      </div>
    </>
  );
}

function TagFacts({ tag }: { tag: HeldTagFragment }) {
  const { t } = useTranslation();
  const format = useFormat();
  const values = Object.entries(asValues(tag.values));
  if (values.length + tag.validity.length === 0 && !tag.direct) return null;
  const edge = (moment: string | null | undefined) => (moment ? format.time(moment) : "…");
  return (
    <Facts>
      {values.map(([name, value]) => (
        <Fact key={name} label={fieldLabel(name, t)}>
          <ValueView value={value} />
        </Fact>
      ))}
      {tag.validity.length > 0 && (
        <Fact label={t("edits.tag.validity")}>
          <ValueView
            value={tag.validity.map(({ start, end }) => `${edge(start)} – ${edge(end)}`)}
          />
        </Fact>
      )}
      {tag.direct && (
        <Fact label={t("edits.tag.propagate")}>
          <ValueView value={tag.propagate} />
        </Fact>
      )}
    </Facts>
  );
}
