import { memo } from "react";
import { useTranslation } from "react-i18next";
import { type Area, isCertified, type Located } from "../areas";
import { Certified } from "../Certified";
import { percentOf } from "../measures";
import type { Measure } from "../params";
import { fitsOneLine, linesOf, widthOf } from "./fitting";
import classes from "./Treemap.module.css";
import type { Rect } from "./tiles";

const MOST_CELLS = 400;
const CELL_GAP = 1.5;
const LEAST_CELL_SIDE = 6;
const LEAST_LABELLED_WIDTH = 66;
const LARGE = { padding: 8, fontSize: 13, lineHeight: 17 };
const SMALL = { padding: 4, fontSize: 11, lineHeight: 14 };

type Props = { tile: Located & Rect & { kind: string }; name: string; measure: Measure };

/** The fullest of an area's figures that fits in a width. */
function useFigures(area: Area, measure: Measure, width: number) {
  const { t, i18n } = useTranslation();
  const percent = `${percentOf(area, measure)}%`;
  const counts = [
    t("map.assets", { count: area.assetCount }),
    area.assetCount.toLocaleString(i18n.language),
  ];
  const choices = area.isAsset ? [percent] : counts.map((count) => `${count} · ${percent}`);
  return choices.find((text) => fitsOneLine(text, width, 11));
}

export const FrameHeading = memo(({ tile: { area, width }, name, measure }: Props) => {
  const figures = useFigures(area, measure, width - widthOf(name, 15) - 8);
  return (
    <>
      <strong>{name}</strong>
      {figures && <small>{figures}</small>}
    </>
  );
});

export const InsetFace = ({ tile: { area, width, height } }: Props) =>
  isCertified(area) && Math.min(width, height) >= 16 && <Certified />;

/** A tile's name in the largest lettering that it fits in. */
function labelOf({ area, kind, width, height }: Props["tile"], name: string) {
  const letterings = width >= 96 && height >= 56 ? [LARGE, SMALL] : [SMALL];
  // A few short names among many tiles too small for theirs would only look untidy.
  const isTiny = area.isAsset && width < LEAST_LABELLED_WIDTH;
  const labels = letterings.map((lettering) => {
    const { padding, fontSize, lineHeight } = lettering;
    const inner = { width: width - padding * 2, height: height - padding * 2 };
    const mostLines = kind === "tray" ? 2 : Math.floor(inner.height / lineHeight);
    const lines = (!isTiny && linesOf(name, inner.width, fontSize, mostLines)) || [];
    return { ...lettering, inner, mostLines, lines };
  });
  return labels.reduce((best, next) => (best.lines.length > 0 ? best : next));
}

export const TileFace = memo(({ tile, name, measure }: Props) => {
  const { area, width, height } = tile;
  const { padding, fontSize, lineHeight, inner, mostLines, lines } = labelOf(tile, name);
  const figures = useFigures(area, measure, inner.width);
  const hasFigures = lines.length > 0 && lines.length < mostLines && figures !== undefined;
  const textLines = lines.length + Number(hasFigures);
  const badge = isCertified(area) && Math.min(width, height) >= 20 && <Certified />;
  return (
    <span className={classes.face} style={{ padding, fontSize, lineHeight: `${lineHeight}px` }}>
      {lines.length > 0 && <strong>{lines.join("\n")}</strong>}
      {(hasFigures || (lines.length === 0 && badge)) && (
        <small>
          {hasFigures && figures}
          {badge}
        </small>
      )}
      {!area.isAsset && tile.kind === "tile" && (
        <Cells area={area} width={inner.width} height={inner.height - textLines * lineHeight - 4} />
      )}
    </span>
  );
});

/** A cell for each asset, or for each few. Those that do not meet the measure are paler. */
function Cells({ area, width, height }: { area: Area; width: number; height: number }) {
  const room = Math.floor(width / LEAST_CELL_SIDE) * Math.floor(height / LEAST_CELL_SIDE);
  if (width < 24 || height < 16) return null;
  const count = Math.min(area.assetCount, MOST_CELLS, room);
  const met = Math.round((count * (area.measured[0] ?? 0)) / area.assetCount);
  const rows = Math.min(count, Math.max(1, Math.round(Math.sqrt((count * height) / width))));
  const cells = Array.from({ length: rows }).flatMap((_, row) => {
    const length = Math.floor(((row + 1) * count) / rows) - Math.floor((row * count) / rows);
    const [across, down] = [width / length, height / rows];
    const side = across - CELL_GAP;
    return Array.from(
      { length },
      (_, column) => `M${column * across} ${row * down}h${side}v${down - CELL_GAP}h${-side}z`,
    );
  });
  return (
    <svg className={classes.cells} width={width} height={height} aria-hidden>
      <path d={cells.slice(0, met).join("")} />
      <path d={cells.slice(met).join("")} data-unmet />
    </svg>
  );
}
