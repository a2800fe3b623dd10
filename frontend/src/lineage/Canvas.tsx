import "@xyflow/react/dist/base.css";
import { Background, MiniMap, ReactFlow } from "@xyflow/react";
import { type FocusEvent, type KeyboardEvent, type RefObject, useMemo } from "react";
import { useTranslation } from "react-i18next";
import classes from "./Canvas.module.css";
import { type CardFlowNode, CardNode } from "./CardNode";
import { useInteraction } from "./interaction";
import { curveThrough } from "./layout";
import { type Places, placesOf, stepFrom } from "./places";
import { StatusBar } from "./StatusBar";
import { useCamera } from "./useCamera";
import type { Drawing } from "./useDrawing";
import { MIN_ZOOM } from "./viewport";
import { WireEdge, type WireFlowEdge } from "./WireEdge";

const NODE_TYPES = { card: CardNode };
const EDGE_TYPES = { wire: WireEdge };

/** With more cards than this, only those in sight are drawn. */
const MANY_CARDS = 150;
/** With fewer cards than this, a minimap only covers them. */
const MINIMAP_CARDS = 12;

function toFlowNodes({ cards, layout }: Drawing): CardFlowNode[] {
  return cards.flatMap((card) => {
    const box = layout.boxes.get(card.entity.id);
    if (!box) return [];
    const { x, y, width, height } = box;
    const size = { width, height };
    return {
      id: card.entity.id,
      type: "card",
      position: { x, y },
      ...size,
      measured: size,
      data: card,
    };
  });
}

function toFlowEdges({ graph, layout }: Drawing, places: Places): WireFlowEdge[] {
  return [...graph.edges.values()].map(({ id, from, to }) => ({
    id,
    type: "wire",
    source: places.get(from)?.cardId ?? from,
    target: places.get(to)?.cardId ?? to,
    data: { path: curveThrough(layout.routes.get(id) ?? []), end: layout.routes.get(id)?.at(-1) },
    // The details beside the graph offer every edge to keyboards and screen readers.
    domAttributes: { "aria-hidden": true },
  }));
}

const nodeIdOf = (target: EventTarget) => (target as HTMLElement).dataset.node;

type Props = { drawing: Drawing; lastExpanded: RefObject<string | undefined> };

export function Canvas({ drawing, lastExpanded }: Props) {
  const { t } = useTranslation();
  const { rootId, lit, select } = useInteraction();
  const places = useMemo(() => placesOf(drawing), [drawing]);
  const nodes = useMemo(() => toFlowNodes(drawing), [drawing]);
  const plainEdges = useMemo(() => toFlowEdges(drawing, places), [drawing, places]);
  // Lit edges come last, so that no other is painted over them.
  const edges = useMemo(
    () => plainEdges.toSorted((a, b) => Number(lit.has(a.id)) - Number(lit.has(b.id))),
    [plainEdges, lit],
  );
  const reveal = useCamera(drawing, places, lastExpanded);

  function walk(event: KeyboardEvent<HTMLElement>) {
    const canvas = event.currentTarget;
    const next = stepFrom(nodeIdOf(event.target) ?? "", event.key, drawing, places);
    if (!next) return;
    event.preventDefault();
    reveal(next);
    // A card that was out of sight is drawn only in the next frame.
    requestAnimationFrame(() =>
      canvas
        .querySelector<HTMLElement>(`[data-node="${CSS.escape(next)}"]`)
        ?.focus({ preventScroll: true }),
    );
  }

  function revealFocus({ target }: FocusEvent<HTMLElement>) {
    if (target.matches(":focus-visible")) reveal(nodeIdOf(target) ?? "");
  }

  return (
    <>
      <div className={classes.canvas}>
        <ReactFlow
          className={classes.flow}
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          minZoom={MIN_ZOOM}
          maxZoom={1.5}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          disableKeyboardA11y
          deleteKeyCode={null}
          panActivationKeyCode={null}
          zoomOnDoubleClick={false}
          onlyRenderVisibleElements={nodes.length > MANY_CARDS}
          onEdgeClick={(_event, edge) => select(edge.id)}
          onPaneClick={() => select(undefined)}
          onKeyDown={walk}
          onFocus={revealFocus}
          ariaLabelConfig={{ "minimap.ariaLabel": t("lineage.minimap") }}
        >
          <Background gap={20} size={1.5} />
          {nodes.length >= MINIMAP_CARDS && (
            <MiniMap
              className={classes.minimap}
              style={{ width: 160, height: 96 }}
              nodeColor={({ id }) => (id === rootId ? "var(--accent)" : "var(--edge)")}
              nodeBorderRadius={16}
              pannable
            />
          )}
        </ReactFlow>
      </div>
      <StatusBar drawing={drawing} />
    </>
  );
}
