import { ActionIcon, Button } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ChevronDown, ChevronUp, SearchX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Few } from "../derivation/Clauses";
import classes from "../derivation/derivation.module.css";
import type { Column } from "../derivation/derivations";
import { useTrail } from "../derivation/useTrail";
import { WayFacts } from "../derivation/WayFacts";
import { EntityLink } from "../entity/EntityLink";
import { titleOf } from "../entity/labels";
import { Card } from "../ui/Card";
import { Muted } from "../ui/Facts";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { useAsset } from "./assetQuery";

const HOPS_AT_ONCE = 20;

const anchorOf = ({ id }: Column) => `hop-${id}`;

/** How a column is worked out, hop by hop up to its sources. */
export default function DerivationTab() {
  const { t } = useTranslation();
  const asset = useAsset();
  const { asOf, hops: wished } = useSearch({ from: "/shell/asset/$id/" });
  const navigate = useNavigate({ from: "/asset/$id/" });
  const limit = Number(wished ?? HOPS_AT_ONCE);
  const start = { ...asset, parent: asset.ancestors.at(-1) ?? null };
  const { trail, error, busy, retry } = useTrail(start, limit);
  if (error) return <ErrorState error={error} onRetry={retry} />;
  if (!trail) return <Loading />;
  const { hops, origins, unread } = trail;
  if (hops.length === 0) return <EmptyState icon={SearchX} title={t("sql.derivation.none")} />;
  const positions = new Map(hops.map(({ column }, position) => [column.id, position]));
  const followMore = () =>
    navigate({
      search: (it) => ({ ...it, hops: String(limit + HOPS_AT_ONCE) }),
      replace: true,
      resetScroll: false,
    });

  return (
    <>
      {asOf && <Muted>{t("sql.derivation.present")}</Muted>}
      <ol className={classes.trail} aria-label={t("asset.tabs.derivation")}>
        {hops.map(({ column, distance, ways }, position) => (
          <li key={column.id} id={anchorOf(column)} aria-label={titleOf(column)} tabIndex={-1}>
            <Card
              header={
                <>
                  <h2>{distance > 0 ? <EntityLink entity={column} /> : titleOf(column)}</h2>
                  {distance > 0 && (
                    <Muted>
                      {t("lineage.lanes.upstream", { steps: distance, count: distance })}
                    </Muted>
                  )}
                </>
              }
            >
              {[...ways.entries()].map(([index, way]) => (
                <div key={index} className={classes.way}>
                  <WayFacts
                    way={way}
                    renderSource={(source) => (
                      <Source column={source} from={position} to={positions.get(source.id)} />
                    )}
                  />
                </div>
              ))}
            </Card>
          </li>
        ))}
        {unread > 0 && (
          <li>
            <Button variant="default" loading={busy} onClick={followMore}>
              {t("sql.derivation.more", { count: unread })}
            </Button>
          </li>
        )}
        {origins.length > 0 && (
          <li aria-label={t("sql.derivation.origins")} data-end>
            <Card header={<h2>{t("sql.derivation.origins")}</h2>}>
              <div className={classes.origins}>
                <Few items={origins}>{(origin) => <EntityLink entity={origin} />}</Few>
              </div>
            </Card>
          </li>
        )}
      </ol>
    </>
  );
}

/** A column that feeds the hop at `from`, with a way to its own hop at `to`. */
function Source({ column, from, to }: { column: Column; from: number; to: number | undefined }) {
  const { t } = useTranslation();
  const label = t("columns.derivationOf", { name: titleOf(column) });
  function jump() {
    const hop = document.getElementById(anchorOf(column));
    hop?.scrollIntoView();
    hop?.focus({ preventScroll: true });
  }
  return (
    <>
      <EntityLink entity={column} />
      {to === from && <Muted>{t("sql.derivation.itself")}</Muted>}
      {to !== undefined && to !== from && (
        <ActionIcon size={24} mr={-6} aria-label={label} title={label} onClick={jump}>
          {to > from ? <ChevronDown size={14} /> : <ChevronUp size={14} />}
        </ActionIcon>
      )}
    </>
  );
}
