import { Button, VisuallyHidden } from "@mantine/core";
import { Workflow } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { Certified } from "../../entity/Certified";
import type { MapFlow } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { curveThrough } from "../../lineage/layout/shape";
import { EmptyState } from "../../ui/States";
import { isCertified } from "../areas";
import shades from "../map.module.css";
import { percentOf, stepOf } from "../measures";
import { linesOf } from "../treemap/fitting";
import tiles from "../treemap/Treemap.module.css";
import { FLOW_AREAS, pathOf, type ZoomedArea } from "../useMapAreas";
import { useMapView } from "../useMapView";
import { useRoom } from "../useRoom";
import { useWording } from "../useWording";
import { type Band, layOutFlows } from "./bands";
import classes from "./Flow.module.css";

const MOST_BANDS = 80;
const ARROW_LENGTH = 9;
/** For scroll bars, and the outline of a card at the edge. */
const MARGIN = 16;
const LEAST_CARD_WIDTH = { group: 86, asset: 132 };

type Props = { zoomed: ZoomedArea; flows: MapFlow[] };

export default function Flow({ zoomed, flows }: Props) {
  const { t } = useTranslation();
  const { path, zoomTo } = useMapView();
  const { name } = useWording();
  const drawn = useMemo(
    () => flows.toSorted((one, other) => other.count - one.count).slice(0, MOST_BANDS),
    [flows],
  );
  const total = zoomed.areas.totalCount;
  const cut = total > FLOW_AREAS && t("map.flow.firstOnly", { shown: FLOW_AREAS, total });
  if (flows.length === 0) {
    const largest = zoomed.areas.nodes.find(({ isAsset }) => !isAsset);
    return (
      <EmptyState icon={Workflow} title={t("map.flow.none")} text={cut || t("map.flow.noneHint")}>
        {largest && (
          <Button variant="default" onClick={() => zoomTo([...pathOf(zoomed), largest.id])}>
            {t("map.flow.inside", { name: name(largest) })}
          </Button>
        )}
        {path.length > 0 && (
          <Button variant="default" onClick={() => zoomTo(path.slice(0, -1))}>
            {t("map.up")}
          </Button>
        )}
      </EmptyState>
    );
  }
  const joined = new Set(flows.flatMap(({ from, to }) => [from, to]));
  const apart = Math.min(total, FLOW_AREAS) - joined.size;
  return (
    <div className={classes.flow}>
      <Diagram zoomed={zoomed} flows={drawn} />
      <p>
        {cut}{" "}
        {flows.length > MOST_BANDS &&
          t("map.flow.largestOnly", { shown: MOST_BANDS, total: flows.length })}{" "}
        {apart > 0 && t("map.flow.apart", { count: apart })}
      </p>
    </div>
  );
}

function Diagram({ zoomed, flows }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const { measure, selected, choose } = useMapView();
  const { name, spoken } = useWording();
  const { ref, width, height } = useRoom();
  const leastCardWidth = LEAST_CARD_WIDTH[zoomed.areas.nodes[0]?.isAsset ? "asset" : "group"];
  const layout = useMemo(
    () => layOutFlows(flows, { width: width - MARGIN, height: height - MARGIN, leastCardWidth }),
    [flows, width, height, leastCardWidth],
  );
  const [pointed, setPointed] = useState<string>();
  const lit = [pointed, selected].find((id) => id && layout.cards.has(id));
  const areas = new Map(zoomed.areas.nodes.map((area) => [area.id, area]));
  const names = new Map(zoomed.areas.nodes.map((area) => [area.id, name(area)]));
  const isCounted = flows.some(({ count }) => count > 1);
  const describe = ({ from, to, count }: MapFlow) =>
    t("map.flow.band", { from: names.get(from) ?? "", to: names.get(to) ?? "", count });

  return (
    <div ref={ref} className={classes.room}>
      <div className={classes.scroller}>
        <div style={{ width: layout.width, height: layout.height }}>
          <svg width={layout.width} height={layout.height} aria-hidden>
            {layout.bands.map((band) => (
              <g
                key={`${band.from} ${band.to}`}
                className={classes.band}
                data-lit={lit && [band.from, band.to].includes(lit)}
                data-backward={band.isBackward || undefined}
              >
                <title>{describe(band)}</title>
                <BandShape band={band} isCounted={isCounted} />
              </g>
            ))}
          </svg>
          {[...layout.cards].map(([id, { x, y, width, height }]) => {
            const area = areas.get(id);
            if (!area) return null;
            return (
              <button
                key={id}
                type="button"
                className={`${tiles.tile} ${shades.shade} ${classes.card}`}
                style={{ left: x, top: y, width, height }}
                data-step={stepOf(area, measure)}
                title={spoken(area)}
                aria-label={spoken(area)}
                aria-pressed={area.isAsset ? id === selected : undefined}
                onClick={() => choose({ area, within: pathOf(zoomed) })}
                onFocus={() => setPointed(id)}
                onBlur={() => setPointed(undefined)}
                onPointerEnter={() => setPointed(id)}
                onPointerLeave={() => setPointed(undefined)}
              >
                <strong>{linesOf(name(area), width - 16, 13, 2)?.join("\n") ?? name(area)}</strong>
                <small>
                  {!area.isAsset && `${format.number(area.assetCount)} · `}
                  {percentOf(area, measure)}%{isCertified(area) && <Certified />}
                </small>
              </button>
            );
          })}
        </div>
      </div>
      <VisuallyHidden component="ul" aria-label={t("map.flow.list")}>
        {flows.map((flow) => (
          <li key={`${flow.from} ${flow.to}`}>{describe(flow)}</li>
        ))}
      </VisuallyHidden>
    </div>
  );
}

function BandShape({ band, isCounted }: { band: Band; isCounted: boolean }) {
  const { points, thickness, isBackward, count } = band;
  const format = useFormat();
  const [tip, ...others] = isBackward ? points : points.toReversed();
  if (!tip) return null;
  const back = isBackward ? 1 : -1;
  const base = { x: tip.x + back * ARROW_LENGTH, y: tip.y };
  const wing = Math.max(5, thickness / 2 + 1);
  return (
    <>
      <path d={curveThrough([base, ...others])} strokeWidth={thickness} />
      <polygon points={`${tip.x},${tip.y} ${base.x},${tip.y - wing} ${base.x},${tip.y + wing}`} />
      <text x={base.x + back * 3} y={tip.y} textAnchor={isBackward ? "start" : "end"}>
        {isCounted && format.number(count)}
      </text>
    </>
  );
}
