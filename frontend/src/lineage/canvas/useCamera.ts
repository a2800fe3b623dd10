import { useReactFlow, useViewportStore } from "@xyflow/react";
import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import type { Rect } from "../layout/shape";
import type { Drawing } from "../useDrawing";
import { useCanvasActions } from "./actions";
import { type Places, showsColumns } from "./places";
import {
  firstViewport,
  following,
  READABLE_ZOOM,
  revealing,
  roundedOut,
  sightOf,
} from "./viewport";

export function useCanvasSize() {
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  return { width, height };
}

export function useViewport() {
  const [x, y, zoom] = useViewportStore((state) => state.transform);
  return { x, y, zoom };
}

/** The part of the graph that needs drawing. It changes in steps, and not with each frame. */
export function useSight(): Rect {
  const key = useViewportStore(({ transform: [x, y, zoom], width, height }) =>
    JSON.stringify(roundedOut(sightOf({ x, y, zoom }, { width, height }))),
  );
  return useMemo(() => JSON.parse(key), [key]);
}

/**
 * Frames each new subject, holds the clicked node still, and keeps the selection in sight.
 * Returns a function that brings any node into sight.
 */
export function useCamera(drawing: Drawing, places: Places, anchor: RefObject<string | undefined>) {
  const { graph, layout, subject } = drawing;
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const { selected = "" } = useCanvasActions();
  const size = useCanvasSize();
  const ready = viewportInitialized && size.width > 0;
  const selectedId = graph.edges.get(selected)?.to ?? selected;
  const framed = useRef<{ subject: string; places: Places }>(undefined);

  function reveal(id: string) {
    const place = places.get(id);
    if (place) setViewport(revealing(getViewport(), place, size));
  }

  const frame = useEffectEvent((next: Places) => {
    const last = framed.current?.subject === subject ? framed.current.places : undefined;
    framed.current = { subject, places: next };
    const landmarks = [anchor.current ?? "", selectedId, ...graph.rootIds];
    for (const id of landmarks) {
      const [before, after] = [last?.get(id), next.get(id)];
      if (before && after) return setViewport(following(getViewport(), before, after));
    }
    const focus =
      landmarks.slice(1).flatMap((id) => layout.boxes.get(id) ?? next.get(id) ?? [])[0] ??
      layout.bounds;
    const smallest = showsColumns(drawing) ? "columns" : "cards";
    const leastZoom = drawing.leastZoom ?? READABLE_ZOOM[smallest];
    return setViewport(firstViewport(layout.bounds, focus, size, leastZoom));
  });
  useLayoutEffect(() => {
    if (ready) frame(places);
  }, [ready, places]);

  // Opening the details narrows the canvas, which may push the selection out of it.
  const revealSelection = useEffectEvent(reveal);
  const isDrawn = places.has(selectedId);
  useEffect(() => {
    if (ready && isDrawn && size.width > 0) revealSelection(selectedId);
  }, [ready, isDrawn, selectedId, size.width]);

  return reveal;
}
