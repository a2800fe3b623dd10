import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { titleOf } from "../entity/labels";
import { Locked } from "../entity/Masked";
import type { OptionalRole } from "../entity/roles";
import { useAsOf } from "../entity/viewpoint";
import { graphql } from "../gql";
import { AsideSection } from "../ui/Aside";
import { describeError } from "../ui/describeError";
import { InlineError } from "../ui/States";
import { useAsset } from "./assetQuery";
import classes from "./Neighbours.module.css";

const MAX_ROWS = 3;

const NeighboursDocument = graphql(`
  query Neighbours($id: ID!, $level: LineageLevel!, $asOf: DateTime) {
    upstream: lineage(
      id: $id, direction: UPSTREAM, depth: 1, level: $level, includeProcesses: false, limit: 10
      asOf: $asOf
    ) { ...NeighbourNames }
    downstream: lineage(
      id: $id, direction: DOWNSTREAM, depth: 1, level: $level, includeProcesses: false, limit: 10
      asOf: $asOf
    ) { ...NeighbourNames }
  }
  fragment NeighbourNames on Lineage {
    nodes { id name role isRestricted parent { id name } }
  }
`);

type Neighbour = {
  id: string;
  name: string;
  isRestricted: boolean;
  role?: OptionalRole;
  parent?: { name: string } | null;
};

/** A glance at lineage, one step each way, that needs none of the graph's code. */
export function Neighbours() {
  const { t } = useTranslation();
  const asset = useAsset();
  const asOf = useAsOf();
  const [{ data, error }] = useQuery({
    query: NeighboursDocument,
    variables: { id: asset.id, asOf, level: asset.role === "COLUMN" ? "COLUMN" : "ENTITY" },
  });
  const others = (nodes: Neighbour[]) => nodes.filter(({ id }) => id !== asset.id);
  const graph = (
    <Link to="/asset/$id/lineage" params={{ id: asset.id }} search={{ asOf }}>
      {t("asset.openGraph")}
    </Link>
  );
  return (
    <AsideSection title={t("asset.neighbours")} link={graph}>
      {error && <InlineError>{describeError(error, t)}</InlineError>}
      {data && (
        <div className={classes.sketch}>
          <Side side="upstream" known={others(data.upstream.nodes)} total={asset.upstreamCount} />
          <span className={classes.self} title={asset.name}>
            {asset.name}
          </span>
          <Side
            side="downstream"
            known={others(data.downstream.nodes)}
            total={asset.downstreamCount}
          />
        </div>
      )}
    </AsideSection>
  );
}

type SideProps = { side: "upstream" | "downstream"; known: Neighbour[]; total: number };

function Side({ side, known, total }: SideProps) {
  const { t } = useTranslation();
  const asset = useAsset();
  const asOf = useAsOf();
  const shown = known.slice(0, total > MAX_ROWS ? MAX_ROWS - 1 : MAX_ROWS);
  const hidden = Math.max(0, total - shown.length);
  if (shown.length + hidden === 0) return null;
  return (
    <ul className={classes.side} data-side={side} aria-label={t(`asset.${side}`)}>
      {shown.map(({ id, name, role, parent, isRestricted }) => {
        if (isRestricted) {
          return (
            <li key={id}>
              <p>
                <Locked>{t("lineage.restricted.name")}</Locked>
              </p>
            </li>
          );
        }
        const label = titleOf({ name, role, parent });
        return (
          <li key={id}>
            <Link to="/asset/$id" params={{ id }} search={{ asOf }} title={label}>
              {label}
            </Link>
          </li>
        );
      })}
      {hidden > 0 && (
        <li>
          <Link
            to="/asset/$id/lineage"
            params={{ id: asset.id }}
            search={{ direction: side, asOf }}
          >
            {t("paging.others", { count: hidden })}
          </Link>
        </li>
      )}
    </ul>
  );
}
