import { ZoomIn } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { Certified } from "../../entity/Certified";
import { type Area, isCertified } from "../areas";
import { percentOf } from "../measures";
import type { Measure } from "../params";
import {
  ASSET_LETTERING,
  fitsOneLine,
  LARGE_LETTERING,
  linesOf,
  SMALL_LETTERING,
  widthOf,
} from "./fitting";
import classes from "./Treemap.module.css";
import type { AreaTile } from "./tiles";

const MOST_CELLS = 400;
const CELL_GAP = 1.5;
const LEAST_CELL_SIDE = 6;
const LEAST_NAMED_ASSET = { width: 66, height: 48 };

type Props = { tile: AreaTile; name: string; measure: Measure };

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

export const TrayHeading = memo(({ tile: { area, width }, name, measure }: Props) => {
  const figures = useFigures(area, measure, width - widthOf(name, 13) - 48);
  return (
    <>
      <strong>{name}</strong>
      {figures && <small>{figures}</small>}
      <ZoomIn size={14} />
    </>
  );
});

function letteringsFor({ area, width, height }: Props["tile"]) {
  if (!area.isAsset) return width >= 80 ? [LARGE_LETTERING, SMALL_LETTERING] : [SMALL_LETTERING];
  // A few short names in a mosaic would only look untidy.
  if (width < LEAST_NAMED_ASSET.width || height < LEAST_NAMED_ASSET.height) return [];
  return [...(height >= 90 ? [LARGE_LETTERING] : []), ASSET_LETTERING, SMALL_LETTERING];
}

/** A tile's name in the largest lettering that it fits in. */
function labelOf(tile: Props["tile"], name: string) {
  for (const lettering of letteringsFor(tile)) {
    const { padding, fontSize, lineHeight } = lettering;
    const inner = { width: tile.width - padding * 2, height: tile.height - padding * 2 };
    const mostLines = Math.floor(inner.height / lineHeight);
    const lines = linesOf(name, inner.width, fontSize, mostLines);
    if (lines) return { ...lettering, inner, mostLines, lines };
  }
}

export const TileFace = memo(({ tile, name, measure }: Props) => {
  const { area, width, height } = tile;
  const label = labelOf(tile, name);
  const figures = useFigures(area, measure, label?.inner.width ?? 0);
  const badge = isCertified(area) && Math.min(width, height) >= 16 && <Certified />;
  if (!label) {
    const fitsUpright = !area.isAsset && width >= 18 && fitsOneLine(name, height - 8, 11);
    return (
      <span className={classes.narrowFace}>{fitsUpright ? <strong>{name}</strong> : badge}</span>
    );
  }
  const { padding, fontSize, lineHeight, inner, mostLines, lines } = label;
  const hasFigures = lines.length < mostLines && figures !== undefined;
  const textHeight = (lines.length + Number(hasFigures)) * lineHeight;
  return (
    <span className={classes.face} style={{ padding, fontSize, lineHeight: `${lineHeight}px` }}>
      <strong>{lines.join("\n")}</strong>
      {hasFigures && (
        <small>
          {figures}
          {badge}
        </small>
      )}
      {!area.isAsset && (
        <Cells area={area} width={inner.width} height={inner.height - textHeight - 4} />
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
