import type { Viewport } from "@xyflow/react";
import type { Rect } from "./layout";

type Size = { width: number; height: number };

/** Leaves room for the counts that hang off a card's sides. */
const MARGIN = { x: 48, y: 16 };
/** Smaller than this, names cannot be read. */
const READABLE_ZOOM = 0.7;

export const MIN_ZOOM = 0.05;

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
export function firstViewport(bounds: Rect, focus: Rect, size: Size): Viewport {
  const zoom = Math.max(READABLE_ZOOM, fittingZoom(bounds, size));
  const whole = centredOn(bounds, size, zoom);
  const wished = centredOn(focus, size, zoom);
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
