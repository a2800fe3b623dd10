import { type Area, keyOf, type Located } from "../areas";
import { inside, type Rect, roomOf, squarify, sum } from "./rects";
import { shelve } from "./shelves";

export const HEADING_HEIGHT = 26;
const TRAY_MARGIN = 4;
const REST_HEIGHT = 22;
const GROUP_GAP = 12;
const TILE_GAP = 3;
/** More groups than this are too small to be set so far apart. */
const MOST_SET_APART = 16;
/** A small group is drawn this large, so that it can be named, unless such groups are very many. */
const LEAST_GROUP = { room: 9000, shareOfAll: 0.3 };
const LEAST_FRAME = { width: 110, height: 84, roomForAssets: 60_000 };
const LEAST_TRAY = { width: 180, height: 140 };

type Part =
  /** A frame is a group that shows what lies in it. A tray is the one tile that does so too. */
  | ({ kind: "tile" | "frame" | "tray" } & Located)
  /** The assets of a group that are not drawn. */
  | { kind: "rest"; count: number };

type Tile = Part & Rect & { key: string };

export type AreaTile = Extract<Tile, Located>;

export type Contents = {
  path: string[];
  assetCount: number;
  areas: Area[];
  /** What lies in some of the areas, by their ids. */
  inner: Map<string, Area[]>;
};

type NameOf = (area: Area) => string;

type Group = Omit<Contents, "inner">;

const assetsIn = (areas: Area[]) => sum(areas.map(({ assetCount }) => assetCount));

/** Gives each inner group a tile by its count, and the assets that are in none a part together. */
function divide(group: Group, whole: Rect, gap: number, nameOf: NameOf): Tile[] {
  const { path: within, areas } = group;
  const count = group.assetCount - assetsIn(areas);
  const rect = inside(whole, { bottom: count > 0 ? REST_HEIGHT + TILE_GAP : 0 });
  const assets = areas.filter(({ isAsset }) => isAsset);
  const groups = areas.filter(({ isAsset }) => !isAsset);
  const parts = assets.length > 0 ? [...groups, assets] : groups;
  const leastShare = Math.min(
    LEAST_GROUP.room / roomOf(rect),
    LEAST_GROUP.shareOfAll / parts.length,
  );
  const least = leastShare * assetsIn(areas);

  const tiles = squarify(parts, (part) => Math.max(least, assetsIn([part].flat())), rect, gap)
    .flatMap(({ item, ...place }) =>
      Array.isArray(item) ? shelve(item, place, nameOf) : { item, ...place },
    )
    .map(({ item: area, ...place }): Tile => {
      return { kind: "tile", area, within, key: keyOf({ area, within }), ...place };
    });
  const rest = inside(whole, { top: whole.height - REST_HEIGHT });
  const key = `${within.join("/")}+`;
  return count > 0 ? [...tiles, { kind: "rest", count, key, ...rest }] : tiles;
}

function groupOf({ area, within }: Located, areas: Area[]): Group {
  return { path: [...within, area.id], assetCount: area.assetCount, areas };
}

function isFrame(tile: AreaTile, areas: Area[]) {
  // A few of very many would give a false picture of the group.
  if (assetsIn(areas) * 2 < tile.area.assetCount) return false;
  if (tile.width < LEAST_FRAME.width || tile.height < LEAST_FRAME.height) return false;
  return areas.some(({ isAsset }) => !isAsset) || roomOf(tile) >= LEAST_FRAME.roomForAssets;
}

/** Each frame comes just before what lies in it. */
export function layOutTiles(contents: Contents, rect: Rect, nameOf: NameOf): Tile[] {
  const gap = contents.areas.length > MOST_SET_APART ? TILE_GAP : GROUP_GAP;
  return divide(contents, rect, gap, nameOf).flatMap((tile): Tile[] => {
    if (tile.kind === "rest") return [tile];
    const areas = contents.inner.get(tile.area.id) ?? [];
    if (!isFrame(tile, areas)) return [tile];
    const below = inside(tile, { top: HEADING_HEIGHT });
    return [{ ...tile, kind: "frame" }, ...divide(groupOf(tile, areas), below, TILE_GAP, nameOf)];
  });
}

/** The first closed group with room to name some of what lies in it. */
export const tileToOpen = (tiles: Tile[]) =>
  tiles.find(
    (tile): tile is AreaTile =>
      tile.kind === "tile" &&
      !tile.area.isAsset &&
      tile.width >= LEAST_TRAY.width &&
      tile.height >= LEAST_TRAY.height,
  );

/** The tile as a tray, and then what lies in it. */
export function openTile(tile: AreaTile, areas: Area[], nameOf: NameOf): Tile[] {
  const rect = inside(tile, { top: HEADING_HEIGHT, sides: TRAY_MARGIN, bottom: TRAY_MARGIN });
  return [{ ...tile, kind: "tray" }, ...divide(groupOf(tile, areas), rect, TILE_GAP, nameOf)];
}
