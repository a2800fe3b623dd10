import type { TFunction } from "i18next";
import type { GraphNode } from "../graph/graph";
import { heldTagOf, holdingOf } from "../graph/spread";
import { curveThrough, type Layout, type Rect } from "../layout/shape";
import { HEADER_HEIGHT, isPill, ROW_HEIGHT, textWidth } from "../scene/boxes";
import { captionOf, foldCaptionOf } from "../scene/captions";
import { type Emphasis, lookOf, WIRE_LOOKS, WIRE_STYLES } from "../scene/looks";
import type { Card, Fold, Scene } from "../scene/scene";

const MARGIN = 56;
const INSET = 12;
const FONTS = {
  text: "Inter, 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif",
  code: "'JetBrains Mono', 'Noto Sans CJK SC', monospace",
};

type Painter = Emphasis & { colour: (token: string) => string; t: TFunction };

/** Names are users' text: they must not become markup, nor hold what XML forbids. */
const escaped = (text: string) =>
  text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

function element(name: string, attributes: Record<string, unknown>, markup = "") {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${written.join("")}>${markup}</${name}>`;
}

function shortened(text: string, room: number): string {
  if (textWidth(text) <= room) return text;
  let kept = "";
  for (const character of text) {
    if (textWidth(`${kept}${character}…`) > room) break;
    kept += character;
  }
  return `${kept}…`;
}

function line(box: Rect, y: number, text: string, style: Record<string, unknown>) {
  const content = escaped(shortened(text, box.width - 2 * INSET));
  return element("text", { x: box.x + INSET, y: box.y + y, ...style }, content);
}

/** The token of the hue that marks a node, if any does. */
function hueOf(node: GraphNode, { lit, tags }: Emphasis) {
  if (node.change) return node.change === "added" ? "accent" : "danger";
  if (holdingOf(node, tags)) return "tag";
  return lit.has(node.id) ? "lit" : undefined;
}

function drawCard(card: Card, box: Rect, painter: Painter): string[] {
  const { colour, t } = painter;
  const { node, rows, moreColumns } = card;
  const hue = hueOf(node, painter) ?? (card.isRoot ? "accent" : undefined);
  const rx = isPill(card) ? box.height / 2 : 10;
  const note = { fill: colour("muted"), "font-size": 11 };
  const change = node.change && t(`lineage.looks.${node.change}`);
  const trouble = node.trouble && t(`lineage.troubles.${node.trouble}.name`);
  const caption = [trouble, change, heldTagOf(node, painter.tags), captionOf(node, t)]
    .filter(Boolean)
    .join(" · ");
  const foot = HEADER_HEIGHT + rows.length * ROW_HEIGHT;
  return [
    element("rect", {
      ...box,
      rx,
      fill: colour(hue && rows.length === 0 ? `${hue}-tint` : "surface"),
    }),
    line(box, 21, node.name, { fill: colour("text"), "font-weight": 600 }),
    isPill(card) ? "" : line(box, 37, caption, note),
    ...rows.flatMap((row, index) => {
      const top = HEADER_HEIGHT + index * ROW_HEIGHT;
      const own = hueOf(row, painter);
      const band = { ...box, y: box.y + top, height: ROW_HEIGHT };
      const style = { fill: colour(own ?? "muted"), "font-family": FONTS.code, "font-size": 12 };
      return [
        own ? element("rect", { ...band, fill: colour(`${own}-tint`) }) : "",
        line(box, top + 17, row.holder?.path ?? row.name, style),
      ];
    }),
    rows.length > 0 && moreColumns > 0
      ? line(box, foot + 18, t("lineage.moreColumns", { count: moreColumns }), note)
      : "",
    element("rect", { ...box, rx, fill: "none", stroke: colour(hue ?? "edge") }),
    ...drawCuts(node, box, note),
  ];
}

function drawCuts({ hidden }: GraphNode, box: Rect, style: Record<string, unknown>) {
  const places = [
    { count: hidden.upstream, x: box.x - 6, "text-anchor": "end" },
    { count: hidden.downstream, x: box.x + box.width + 6 },
  ];
  return places.map(({ count, ...place }) =>
    count > 0 ? element("text", { ...place, y: box.y + 18, ...style }, `+${count}`) : "",
  );
}

function drawFold(fold: Fold, box: Rect, { colour, t }: Painter): string[] {
  const title = `+${fold.count} ${t(`lineage.fold.${fold.side}`)}`;
  return [
    element("rect", { ...box, height: 64, rx: 10, fill: colour("raised"), stroke: colour("edge") }),
    line(box, 28, title, { fill: colour("text"), "font-weight": 600 }),
    line(box, 46, foldCaptionOf(fold, t), { fill: colour("muted"), "font-size": 11 }),
  ];
}

function drawWires({ wires, graph }: Scene, { routes }: Layout, painter: Painter): string[] {
  return wires
    .map((wire) => ({ route: routes.get(wire.id) ?? [], look: lookOf(wire, graph, painter) }))
    .sort((one, other) => WIRE_LOOKS.indexOf(one.look) - WIRE_LOOKS.indexOf(other.look))
    .flatMap(({ route, look }) => {
      const { token, width, dashes } = WIRE_STYLES[look];
      const [stroke, end] = [painter.colour(token), route.at(-1)];
      if (!end) return [];
      const style = { fill: "none", stroke, "stroke-width": width, "stroke-dasharray": dashes };
      return [
        element("path", { d: curveThrough(route), ...style }),
        element("path", { d: `M${end.x} ${end.y} l-7 -4 v8 z`, fill: stroke }),
      ];
    });
}

/** The whole graph in plain shapes, also what is off the screen, for any program to open. */
export function drawPicture(scene: Scene, layout: Layout, painter: Painter) {
  const width = Math.ceil(layout.bounds.width) + 2 * MARGIN;
  const height = Math.ceil(layout.bounds.height) + 2 * MARGIN;
  const frame = { x: -MARGIN, y: -MARGIN, width, height };
  const placed = <Item extends { id: string }>(items: Item[]) =>
    items.flatMap((item) => {
      const box = layout.boxes.get(item.id);
      return box ? { item, box } : [];
    });
  const shapes = [
    element("rect", { ...frame, fill: painter.colour("page") }),
    ...drawWires(scene, layout, painter),
    ...placed(scene.cards).flatMap(({ item, box }) => drawCard(item, box, painter)),
    ...placed(scene.folds).flatMap(({ item, box }) => drawFold(item, box, painter)),
  ];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: Object.values(frame).join(" "),
    "font-family": FONTS.text,
    "font-size": 13,
  };
  return { svg: element("svg", root, shapes.filter(Boolean).join("\n")), width, height };
}

export type Picture = ReturnType<typeof drawPicture>;
