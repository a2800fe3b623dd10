import { type HierarchyRectangularNode, hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { type Area, keyOf, type Located } from "../areas";

export const HEADING_HEIGHT = 26;
/** Of a tile that has insets: its name and its figures. */
const CAPTION_HEIGHT = 46;
const LEAST_INSET_ROOM = { width: 96, height: 84 };
const INSET_MARGIN = 6;
const GROUP_GAP = 12;
const TILE_GAP = 3;
/** A smaller group has no room for a heading and tiles. */
const LEAST_OPEN_AREA = 9000;
/** The most that the undrawn rest may take, beside 1 for all that is drawn. */
const MOST_REST = 0.15;

export type Rect = { x: number; y: number; width: number; height: number };

export type Part =
  /** A frame is a group whose own areas are tiles. A tray is a tile whose own areas are insets. */
  | ({ kind: "tile" | "frame" | "tray" | "inset" } & Located)
  /** The assets of a group that are not drawn. */
  | { kind: "rest"; count: number; within: string[] };

export type Tile = Part & Rect & { key: string };

type Branch = { part?: Part; weight: number; children?: Branch[] };

export type Contents = {
  path: string[];
  assetCount: number;
  areas: Area[];
  /** What lies in some of the areas, by their keys. */
  inner: Map<string, Area[]>;
};

const sum = (numbers: number[]) => numbers.reduce((total, it) => total + it, 0);
const assetsIn = (areas: Area[]) => sum(areas.map(({ assetCount }) => assetCount));

/** Assets share the room that their number earns them by how many columns they have. */
function branchesOf(areas: Area[], within: string[], assetCount: number): Branch[] {
  const bulk = ({ columnCount }: Area) => Math.sqrt(columnCount + 4);
  const assets = areas.filter(({ isAsset }) => isAsset);
  const meanBulk = sum(assets.map(bulk)) / assets.length;
  const branches: Branch[] = areas
    .map((area) => ({
      part: { kind: "tile" as const, area, within },
      weight: area.isAsset ? bulk(area) / meanBulk : area.assetCount,
    }))
    .sort((one, other) => other.weight - one.weight);
  const drawn = assetsIn(areas);
  const count = assetCount - drawn;
  const weight = Math.min(count, drawn * MOST_REST);
  return count > 0 ? [...branches, { part: { kind: "rest", count, within }, weight }] : branches;
}

function opened(branch: Branch, inner: Contents["inner"], room: number): Branch {
  const { part } = branch;
  if (part?.kind !== "tile" || room < LEAST_OPEN_AREA) return branch;
  const { area, within } = part;
  const areas = inner.get(keyOf(part)) ?? [];
  // A few of very many would give a false picture of the group.
  if (assetsIn(areas) * 2 < area.assetCount) return branch;
  const children = branchesOf(areas, [...within, area.id], area.assetCount);
  const scale = branch.weight / sum(children.map(({ weight }) => weight));
  return {
    part: { ...part, kind: "frame" },
    weight: 0,
    children: children.map((child) => ({ ...child, weight: child.weight * scale })),
  };
}

const rootOf = (children: Branch[]) =>
  hierarchy<Branch>({ weight: 0, children }).sum(({ weight }) => weight);

const squarified = (width: number, height: number) =>
  treemap<Branch>().tile(treemapSquarify.ratio(1.2)).size([width, height]).round(true);

function tileOf({ data: { part }, x0, y0, x1, y1 }: HierarchyRectangularNode<Branch>): Tile[] {
  if (!part || x1 - x0 < 1 || y1 - y0 < 1) return [];
  const key = part.kind === "rest" ? `${part.within.join("/")}+` : keyOf(part);
  return [{ ...part, key, x: x0, y: y0, width: x1 - x0, height: y1 - y0 }];
}

function withInsets(tile: Tile, inner: Contents["inner"]): Tile[] {
  const hasRoom = tile.width >= LEAST_INSET_ROOM.width && tile.height >= LEAST_INSET_ROOM.height;
  if (tile.kind !== "tile" || !hasRoom) return [tile];
  const { area, within } = tile;
  const areas = inner.get(tile.key) ?? [];
  if (assetsIn(areas) < area.assetCount) return [tile];
  const children = branchesOf(areas, [...within, area.id], area.assetCount);
  const insets = squarified(tile.width, tile.height)
    .paddingOuter(INSET_MARGIN)
    .paddingTop(CAPTION_HEIGHT)
    .paddingInner(1)(rootOf(children))
    .leaves()
    .flatMap(tileOf)
    .filter((inset) => inset.kind !== "rest")
    .map((inset): Tile => ({ ...inset, kind: "inset", x: tile.x + inset.x, y: tile.y + inset.y }));
  return [{ ...tile, kind: "tray" }, ...insets];
}

/** Each frame and tray comes just before what lies in it. */
export function layOutTiles(contents: Contents, width: number, height: number): Tile[] {
  const branches = branchesOf(contents.areas, contents.path, contents.assetCount);
  const roomPerWeight = (width * height) / sum(branches.map(({ weight }) => weight));
  const children = branches.map((it) => opened(it, contents.inner, it.weight * roomPerWeight));
  const isAllFrames = children.filter((it) => it.children).length * 2 > children.length;
  const tiles: Tile[] = [];
  squarified(width, height)
    .paddingInner(({ depth }) => (depth === 0 && isAllFrames ? GROUP_GAP : TILE_GAP))
    .paddingTop(({ depth }) => (depth === 1 ? HEADING_HEIGHT : 0))(rootOf(children))
    .eachBefore((node) => tiles.push(...tileOf(node)));
  return tiles.flatMap((tile) => withInsets(tile, contents.inner));
}
