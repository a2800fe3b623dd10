import { useTranslation } from "react-i18next";
import { graphql } from "../gql";
import type { EffectCountsFragment } from "../gql/graphql";
import classes from "./EffectSummary.module.css";
import { RoleIcon } from "./EntityLink";
import { titleOf } from "./labels";

graphql(`
  fragment EffectCounts on Effect {
    changed(first: 5) { totalCount nodes { id name role parent { id name } } }
    retaggedCount
    retagged(first: 5) { nodes { id name role parent { id name } } }
    classifications { typeName gained lost }
  }
`);

const reachOf = ({ changed, retaggedCount }: EffectCountsFragment) =>
  Math.max(changed.totalCount, retaggedCount);

/** As the reach, but adding those known to lose or gain a tag without being changed themselves. */
export function widestReachOf(effect: EffectCountsFragment) {
  const { changed, retagged } = effect;
  const isListed = changed.nodes.length === changed.totalCount;
  const beyond = retagged.nodes.filter(({ id }) => !changed.nodes.some((it) => it.id === id));
  return Math.max(reachOf(effect), isListed ? changed.totalCount + beyond.length : 0);
}

/** What a change would do, in counts and a few names. */
export function EffectSummary({ effect }: { effect: EffectCountsFragment }) {
  const { t } = useTranslation();
  const reach = reachOf(effect);
  const { nodes } =
    effect.retaggedCount >= effect.changed.totalCount ? effect.retagged : effect.changed;
  return (
    <div className={classes.effect}>
      <strong>{reach > 0 ? t("effect.reach", { count: reach }) : t("effect.nothing")}</strong>
      {effect.classifications.map(({ typeName: name, gained, lost }) => (
        <div key={name}>
          {gained > 0 && <p>{t("effect.gained", { name, count: gained })}</p>}
          {lost > 0 && <p>{t("effect.lost", { name, count: lost })}</p>}
        </div>
      ))}
      {nodes.length > 0 && (
        <ul>
          {nodes.map((entity) => (
            <li key={entity.id}>
              <RoleIcon of={entity.role} size={14} />
              {titleOf(entity)}
            </li>
          ))}
          {reach > nodes.length && <li>{t("paging.others", { count: reach - nodes.length })}</li>}
        </ul>
      )}
    </div>
  );
}
