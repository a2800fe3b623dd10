import { useReactFlow, useViewportStore } from "@xyflow/react";
import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { useInteraction } from "./interaction";
import type { Places } from "./places";
import type { Drawing } from "./useDrawing";
import { firstViewport, following, revealing } from "./viewport";

export function useCanvasSize() {
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  return { width, height };
}

/**
 * Frames each new drawing, holds an expanded node still, and keeps the selection in sight.
 * Returns a function that brings any node into sight.
 */
export function useCamera(
  { graph, layout }: Drawing,
  places: Places,
  lastExpanded: RefObject<string | undefined>,
) {
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const { rootId, selected } = useInteraction();
  const size = useCanvasSize();
  const ready = viewportInitialized && size.width > 0;
  const selectedNode = selected && (graph.edges.get(selected)?.to ?? selected);
  const framed = useRef<Places>(undefined);

  function reveal(id: string) {
    const place = places.get(id);
    if (place) setViewport(revealing(getViewport(), place, size));
  }

  const frame = useEffectEvent((next: Places) => {
    const anchor = lastExpanded.current ?? "";
    const before = framed.current?.get(anchor);
    const after = next.get(anchor);
    const focus = next.get(selectedNode ?? rootId) ?? layout.bounds;
    framed.current = next;
    setViewport(
      before && after
        ? following(getViewport(), before, after)
        : firstViewport(layout.bounds, focus, size),
    );
  });
  useLayoutEffect(() => {
    if (ready) frame(places);
  }, [ready, places]);

  // Opening the details narrows the canvas, which may push the selection out of it.
  const revealSelection = useEffectEvent(reveal);
  useEffect(() => {
    if (ready && selectedNode && size.width > 0) revealSelection(selectedNode);
  }, [ready, selectedNode, size.width]);

  return reveal;
}
