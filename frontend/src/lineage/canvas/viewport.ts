import type { Viewport } from "@xyflow/react";
import type { Rect } from "../layout/shape";

type Size = { width: number; height: number };

/** Leaves room for the counts that hang off a card's sides, and for the lanes' headings. */
const MARGIN = { x: 48, y: 40 };
/** Smaller than this, names cannot be read. Those of columns are in smaller type. */
export const READABLE_ZOOM = { cards: 0.8, columns: 1 };

export const MIN_ZOOM = 0.01;

function fittingZoom(bounds: Rect, size: Size): number {
  const across = (size.width - 2 * MARGIN.x) / bounds.width;
  const down = (size.height - 2 * MARGIN.y) / bounds.height;
  return Math.max(MIN_ZOOM, Math.min(1, across, down));
}

function centredOn(rect: Rect, size: Size, zoom: number): Viewport {
  return {
    x: size.width / 2 - (rect.x + rect.width / 2) * zoom,
    y: size.height / 2 - (rect.y + rect.height / 2) * zoom,
    zoom,
  };
}

export const showingAll = (bounds: Rect, size: Size) =>
  centredOn(bounds, size, fittingZoom(bounds, size));

const between = (value: number, one: number, other: number) =>
  Math.min(Math.max(value, Math.min(one, other)), Math.max(one, other));

/** The whole graph if it stays readable, or else as much as fits around the focus. */
export function firstViewport(bounds: Rect, focus: Rect, size: Size, leastZoom: number): Viewport {
  const zoom = Math.max(leastZoom, fittingZoom(bounds, size));
  const whole = centredOn(bounds, size, zoom);
  // A card that is taller than the screen shows its head.
  const height = Math.min(focus.height, (size.height - 2 * MARGIN.y) / zoom);
  const wished = centredOn({ ...focus, height }, size, zoom);
  const overflowX = Math.max(0, (bounds.width * zoom - size.width) / 2 + MARGIN.x);
  const overflowY = Math.max(0, (bounds.height * zoom - size.height) / 2 + MARGIN.y);
  return {
    x: between(wished.x, whole.x - overflowX, whole.x + overflowX),
    y: between(wished.y, whole.y - overflowY, whole.y + overflowY),
    zoom,
  };
}

/** Moves with a box that a new layout has moved, so that it seems to stand still. */
export function following({ x, y, zoom }: Viewport, before: Rect, after: Rect): Viewport {
  return { x: x + (before.x - after.x) * zoom, y: y + (before.y - after.y) * zoom, zoom };
}

/** The smallest move that brings a rectangle into sight. */
export function revealing({ x, y, zoom }: Viewport, rect: Rect, size: Size): Viewport {
  return {
    x: between(x, MARGIN.x - rect.x * zoom, size.width - MARGIN.x - (rect.x + rect.width) * zoom),
    y: between(y, MARGIN.y - rect.y * zoom, size.height - MARGIN.y - (rect.y + rect.height) * zoom),
    zoom,
  };
}

/** The part of the graph that is on the screen. */
export function sightOf({ x, y, zoom }: Viewport, { width, height }: Size): Rect {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

/** A rectangle a little larger, on a coarse grid, so that it changes seldom while one pans. */
export function roundedOut({ x, y, width, height }: Rect): Rect {
  const step = 2 ** Math.round(Math.log2(Math.max(width, height, 1) / 6));
  const [left, top] = [Math.floor(x / step - 0.25) * step, Math.floor(y / step - 0.25) * step];
  return {
    x: left,
    y: top,
    width: Math.ceil((x + width) / step + 0.25) * step - left,
    height: Math.ceil((y + height) / step + 0.25) * step - top,
  };
}
