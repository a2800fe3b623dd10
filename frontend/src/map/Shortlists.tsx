import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { Certified } from "../entity/Certified";
import { RoleIcon } from "../entity/EntityLink";
import { kindLabel, titleOf } from "../entity/labels";
import { ASSET_ROLES } from "../entity/roles";
import { graphql } from "../gql";
import type { ShortlistedFragment } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import { useLanguage } from "../i18n/useLanguage";
import { describeError } from "../ui/describeError";
import { InlineError } from "../ui/States";
import classes from "./Shortlists.module.css";

const FOLDED_LENGTH = 3;

graphql(`
  fragment Shortlisted on Entity {
    ...EntityTitle
    lifecycle { state }
    domain { id name role displayName(language: $language) }
  }
`);

const ShortlistsDocument = graphql(`
  query Shortlists($roles: [EntityRole!], $language: String) {
    recentlyViewed(first: 12) { viewedAt entity { ...Shortlisted } }
    mostViewed(first: 12) { count entity { ...Shortlisted } }
    mine: search(filter: { mine: true, roles: $roles }, first: 3) {
      nodes { ...Shortlisted description }
    }
  }
`);

export function Shortlists() {
  const { t } = useTranslation();
  const format = useFormat();
  const variables = { roles: ASSET_ROLES, language: useLanguage() };
  const [{ data, error }] = useQuery({ query: ShortlistsDocument, variables });
  if (error) return <InlineError>{describeError(error, t)}</InlineError>;
  return (
    <div className={classes.lists}>
      <Shortlist
        name="recent"
        rows={data?.recentlyViewed.map((it) => ({ ...it, note: format.ago(it.viewedAt) }))}
      />
      <Shortlist
        name="popular"
        rows={data?.mostViewed.map(({ entity, count }) => ({
          entity,
          note: t("map.lists.views", { count }),
        }))}
      />
      <Shortlist
        name="mine"
        rows={data?.mine.nodes.map((entity) => ({
          entity,
          note: t(`map.measures.documented.${entity.description ? "met" : "unmet"}`),
        }))}
        link={
          <Link to="/search" search={{ mine: "only", role: ASSET_ROLES }}>
            {t("map.lists.all")}
          </Link>
        }
      />
    </div>
  );
}

type Props = {
  name: "recent" | "popular" | "mine";
  rows: { entity: ShortlistedFragment; note: string }[] | undefined;
  link?: ReactNode;
};

function Shortlist({ name, rows, link }: Props) {
  const { t } = useTranslation();
  const [unfolded, setUnfolded] = useState(false);
  const title = t(`map.lists.${name}.title`);
  const count = rows?.length ?? 0;
  return (
    <section className={classes.list} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {count > 0 && link}
        {count > FOLDED_LENGTH && (
          <button type="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {unfolded ? t("paging.fewer") : t("paging.more")}
          </button>
        )}
      </header>
      {rows?.length === 0 && <p>{t(`map.lists.${name}.empty`)}</p>}
      <ul>
        {rows?.slice(0, unfolded ? undefined : FOLDED_LENGTH).map(({ entity, note }) => (
          <li key={entity.id}>
            <RoleIcon of={entity.role} size={14} />
            <Link to="/asset/$id" params={{ id: entity.id }} title={titleOf(entity)}>
              {titleOf(entity)}
            </Link>
            {entity.lifecycle?.state === "CERTIFIED" && <Certified />}
            <span>{entity.domain ? titleOf(entity.domain) : kindLabel(entity, t)}</span>
            <small>{note}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}
