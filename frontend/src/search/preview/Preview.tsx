import { Button, CloseButton } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ArrowRight, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { DeletedChip, TermChips } from "../../entity/Chips";
import { Description } from "../../entity/Description";
import { DisplayName } from "../../entity/DisplayName";
import { EntityLink, RoleTile } from "../../entity/EntityLink";
import { kindAndPlace, kindLabel, namePair } from "../../entity/labels";
import { Owners } from "../../entity/Owners";
import { ASSET_ROLES } from "../../entity/roles";
import { StateChip } from "../../entity/StateChip";
import { TagChips } from "../../entity/TagChips";
import { graphql } from "../../gql";
import type { PreviewQuery } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { Count } from "../../ui/Count";
import { Fact, Facts, Muted } from "../../ui/Facts";
import { EmptyState, ErrorState, Loading } from "../../ui/States";
import classes from "./Preview.module.css";

const PreviewDocument = graphql(`
  query Preview($id: ID!, $language: String) {
    entity(id: $id) {
      ...EntityRow
      dataType upstreamCount downstreamCount
      owners { ...EntityTitle }
      domain { ...EntityTitle }
      layer { ...EntityTitle }
      columns(first: 40) {
        totalCount
        nodes { id name ...EntityDescription ...EntityChips }
      }
    }
  }
`);

type Previewed = NonNullable<PreviewQuery["entity"]>;

type Props = { id: string; className?: string; offersMap?: boolean; onClose: () => void };

/** Enough of an entity to tell whether it is the right one, without leaving the page. */
export default function Preview({ id, className, offersMap, onClose }: Props) {
  const { t } = useTranslation();
  const variables = { id, language: useLanguage() };
  const [{ data, error }, refetch] = useQuery({ query: PreviewDocument, variables });
  const pane = useRef<HTMLElement>(null);
  // On a narrow screen the pane lies above what was clicked.
  useEffect(() => {
    pane.current?.scrollIntoView({ block: "nearest" });
  }, [id]);

  const entity = data?.entity;
  const isOnMap = entity?.role && ASSET_ROLES.includes(entity.role) && entity.status !== "DELETED";
  return (
    <section
      ref={pane}
      className={`${classes.pane} ${className}`}
      aria-label={t("search.preview.title")}
    >
      <CloseButton
        className={classes.close}
        aria-label={t("search.preview.close")}
        onClick={onClose}
      />
      {error && (
        <ErrorState error={error} onRetry={() => refetch({ requestPolicy: "network-only" })} />
      )}
      {!error && !data && <Loading />}
      {entity === null && <EmptyState icon={SearchX} title={t("search.preview.gone")} />}
      {entity && (
        <Summary key={entity.id} entity={entity}>
          {offersMap && isOnMap && (
            <Button
              variant="default"
              renderRoot={(props) => <Link to="/" search={{ selected: entity.id }} {...props} />}
            >
              {t("search.preview.onMap")}
            </Button>
          )}
        </Summary>
      )}
    </section>
  );
}

function Summary({ entity, children }: { entity: Previewed; children: ReactNode }) {
  const { t } = useTranslation();
  const { id, upstreamCount, downstreamCount, domain, layer, terms, classifications } = entity;

  return (
    <>
      <header className={classes.header}>
        <RoleTile of={entity.role} size={32} />
        <div>
          <h2>{namePair(entity)[0]}</h2>
          <p>{kindAndPlace(entity, t)}</p>
        </div>
      </header>
      <div className={classes.line}>
        <DisplayName entity={entity} />
        <DeletedChip status={entity.status} />
        <StateChip state={entity.asTerm?.state ?? entity.lifecycle?.state} />
      </div>
      <div>
        <Description entity={entity} fallback={<Muted>{t("entity.noDescription")}</Muted>} />
      </div>
      <div className={classes.line}>
        <Button
          rightSection={<ArrowRight />}
          renderRoot={(props) => <Link to="/asset/$id" params={{ id }} {...props} />}
        >
          {t("search.preview.open")}
        </Button>
        {children}
      </div>
      <Facts>
        {entity.dataType && <Fact label={t("entity.dataType")}>{entity.dataType}</Fact>}
        {!entity.asTerm && (
          <Fact label={t("entity.owner")}>
            <Owners owners={entity.owners} ownerName={entity.ownerName} />
          </Fact>
        )}
        {[domain, layer].map(
          (group) =>
            group && (
              <Fact key={group.id} label={kindLabel(group, t)}>
                <EntityLink entity={group} />
              </Fact>
            ),
        )}
        {terms.length > 0 && (
          <Fact label={t("entity.terms")}>
            <TermChips terms={terms} />
          </Fact>
        )}
        {classifications.length > 0 && (
          <Fact label={t("entity.tags")}>
            <TagChips tags={classifications} holderId={id} />
          </Fact>
        )}
        {upstreamCount + downstreamCount > 0 && (
          <Fact label={t("search.preview.lineage")}>
            <Link to="/asset/$id/lineage" params={{ id }} className={classes.link}>
              {t("search.preview.neighbours", { upstreamCount, downstreamCount })}
            </Link>
          </Fact>
        )}
      </Facts>
      {entity.columns.totalCount > 0 && <Columns entity={entity} />}
    </>
  );
}

function Columns({ entity: { id, columns } }: { entity: Previewed }) {
  const { t } = useTranslation();
  const others = columns.totalCount - columns.nodes.length;
  return (
    <div className={classes.columns}>
      <h3>
        {t("search.preview.columns")} <Count value={columns.totalCount} />
      </h3>
      <ul>
        {columns.nodes.map((column) => (
          <li key={column.id}>
            <div className={classes.line}>
              <Link to="/asset/$id" params={{ id: column.id }}>
                <code>{column.name}</code>
              </Link>
              <TermChips terms={column.terms} />
              <TagChips tags={column.classifications} holderId={column.id} />
            </div>
            <Description entity={column} inline />
          </li>
        ))}
      </ul>
      {others > 0 && (
        <Link to="/asset/$id" params={{ id }} className={classes.link}>
          {t("paging.others", { count: others })}
        </Link>
      )}
    </div>
  );
}
