import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Area } from "../areas";
import shades from "../map.module.css";
import { stepOf } from "../measures";
import { pathOf, type ZoomedArea } from "../useMapAreas";
import { useMapView } from "../useMapView";
import { useRoom } from "../useRoom";
import { useWording } from "../useWording";
import { FrameHeading, InsetFace, TileFace } from "./Faces";
import { fitsOneLine } from "./fitting";
import { HoverCard } from "./HoverCard";
import { neighbourOf } from "./neighbour";
import classes from "./Treemap.module.css";
import { HEADING_HEIGHT, layOutTiles, type Rect } from "./tiles";

const FACES = { frame: FrameHeading, tile: TileFace, tray: TileFace, inset: InsetFace };

const placed = ({ x, y, width, height }: Rect) => ({ left: x, top: y, width, height });

function useTiles(zoomed: ZoomedArea, width: number, height: number) {
  return useMemo(() => {
    const path = pathOf(zoomed);
    const inner = new Map<string, Area[]>();
    for (const { id, areas } of zoomed.largest?.nodes ?? []) {
      const key = [...path, id].join("/");
      inner.set(key, areas.nodes);
      for (const area of areas.nodes) inner.set(`${key}/${area.id}`, area.areas?.nodes ?? []);
    }
    const contents = { path, assetCount: zoomed.assetCount, areas: zoomed.areas.nodes, inner };
    // Of a frame only the heading is a control, since its tiles cover the rest.
    return layOutTiles(contents, width, height).map((tile) =>
      tile.kind === "frame" ? { ...tile, height: HEADING_HEIGHT } : tile,
    );
  }, [zoomed, width, height]);
}

export function Treemap({ zoomed }: { zoomed: ZoomedArea }) {
  const { t } = useTranslation();
  const { measure, selected, choose } = useMapView();
  const { name, spoken } = useWording();
  const { ref, width, height } = useRoom();
  const tiles = useTiles(zoomed, width, height);
  const controls = tiles.filter((tile) => tile.kind !== "rest");
  // The keyboard reaches insets by zooming into their tray.
  const stops = controls.filter(({ kind }) => kind !== "inset");
  const [focusedKey, setFocusedKey] = useState<string>();
  const [pointedKey, setPointedKey] = useState<string>();
  const tabStop = stops.find(({ key }) => key === focusedKey) ?? stops[0];
  const pointed = controls.find(({ key }) => key === pointedKey);

  const holder = useRef<HTMLFieldSetElement>(null);
  const focus = (key: string | undefined) =>
    holder.current?.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus();

  // Zooming takes away the tile that the keyboard was on.
  const usesKeys = useRef(false);
  useEffect(() => {
    if (usesKeys.current && document.activeElement === document.body) focus(tabStop?.key);
  }, [tiles]);

  function walk(event: KeyboardEvent, from: Rect) {
    usesKeys.current = true;
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    focus(neighbourOf(from, stops, event.key)?.key);
  }

  return (
    <div ref={ref} className={classes.treemap}>
      <fieldset ref={holder} aria-label={t("map.areas")}>
        {tiles.map((tile) => {
          if (tile.kind === "rest") {
            const label = t("paging.others", { count: tile.count });
            return (
              <p key={tile.key} className={classes.rest} style={placed(tile)} title={label}>
                {fitsOneLine(label, tile.width, 12) && label}
              </p>
            );
          }
          const { key, kind, area } = tile;
          const Face = FACES[kind];
          return (
            <button
              key={key}
              type="button"
              className={kind === "frame" ? classes.heading : `${classes.tile} ${shades.shade}`}
              style={placed(tile)}
              data-key={key}
              data-kind={kind}
              data-step={stepOf(area, measure)}
              tabIndex={tile === tabStop ? 0 : -1}
              aria-label={spoken(area)}
              aria-pressed={area.isAsset ? area.id === selected : undefined}
              onClick={({ detail }) => {
                // After the first click of two, another tile may lie under the pointer.
                if (detail < 2) choose(tile);
                setPointedKey(undefined);
              }}
              onKeyDown={(event) => walk(event, tile)}
              onFocus={({ currentTarget }) => {
                setFocusedKey(key);
                usesKeys.current = currentTarget.matches(":focus-visible");
                if (usesKeys.current) setPointedKey(key);
              }}
              onBlur={() => setPointedKey(undefined)}
              onPointerMove={() => setPointedKey(key)}
              onPointerLeave={() => setPointedKey(undefined)}
            >
              <Face tile={tile} name={name(area)} measure={measure} />
            </button>
          );
        })}
      </fieldset>
      {pointed && <HoverCard key={pointed.key} tile={pointed} bounds={{ width, height }} />}
    </div>
  );
}
