import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import shades from "../map.module.css";
import { stepOf } from "../measures";
import type { ZoomedArea } from "../useMapAreas";
import { useMapView } from "../useMapView";
import { useRoom } from "../useRoom";
import { useWording } from "../useWording";
import { FrameHeading, TileFace, TrayHeading } from "./Faces";
import { fitsOneLine } from "./fitting";
import { HoverCard } from "./HoverCard";
import { neighbourOf } from "./neighbour";
import type { Rect } from "./rects";
import classes from "./Treemap.module.css";
import { HEADING_HEIGHT } from "./tiles";
import { useTiles } from "./useTiles";

const FACES = { frame: FrameHeading, tile: TileFace, tray: TrayHeading };

const placed = ({ x, y, width, height }: Rect) => ({ left: x, top: y, width, height });

export function Treemap({ zoomed, isStale }: { zoomed: ZoomedArea; isStale: boolean }) {
  const { t } = useTranslation();
  const { measure, selected, choose } = useMapView();
  const { name, spoken } = useWording();
  const { ref, width, height } = useRoom();
  const whole = useTiles(zoomed, isStale, width, height);
  const tray = whole.find(({ kind }) => kind === "tray");
  // Of an open group only the heading is a control, since its tiles cover the rest.
  const tiles = whole.map((tile) =>
    tile.kind === "frame" || tile.kind === "tray" ? { ...tile, height: HEADING_HEIGHT } : tile,
  );
  const stops = tiles.filter((tile) => tile.kind !== "rest");
  const [focusedKey, setFocusedKey] = useState<string>();
  const [pointedKey, setPointedKey] = useState<string>();
  const tabStop = stops.find(({ key }) => key === focusedKey) ?? stops[0];
  const pointed = stops.find(({ key }) => key === pointedKey);

  const holder = useRef<HTMLFieldSetElement>(null);
  const focus = (key: string | undefined) =>
    holder.current?.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus();

  // Zooming takes away the tile that the keyboard was on.
  const usesKeys = useRef(false);
  useEffect(() => {
    if (usesKeys.current && document.activeElement === document.body) focus(tabStop?.key);
  }, [whole]);

  function walk(event: KeyboardEvent, from: Rect) {
    usesKeys.current = true;
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    focus(neighbourOf(from, stops, event.key)?.key);
  }

  return (
    <div ref={ref} className={classes.treemap}>
      {tray && <div className={classes.tray} style={placed(tray)} />}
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
              className={kind === "tile" ? `${classes.tile} ${shades.shade}` : classes.heading}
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
