import "@xyflow/react/dist/base.css";
import { Background, ReactFlow, useReactFlow, ViewportPortal } from "@xyflow/react";
import {
  type FocusEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type RefObject,
  useMemo,
  useState,
} from "react";
import { overlap } from "../layout/shape";
import type { Drawing } from "../useDrawing";
import { useCanvasActions } from "./actions";
import classes from "./Canvas.module.css";
import { type CardFlowNode, CardNode } from "./CardNode";
import { type FoldFlowNode, FoldNode } from "./FoldNode";
import { Lanes } from "./Lanes";
import { Minimap } from "./Minimap";
import { nearestTo, placesOf, stepFrom } from "./places";
import { Sketch } from "./Sketch";
import { StatusBar } from "./StatusBar";
import { TabStopContext } from "./tabStop";
import { useCamera, useSight } from "./useCamera";
import { MIN_ZOOM, READABLE_ZOOM } from "./viewport";
import { Wires } from "./Wires";

const NODE_TYPES = { card: CardNode, fold: FoldNode };
const NO_NODES: CardFlowNode[] = [];

/** Up to this many cards are all drawn, so that screen readers reach each. */
const FEW_CARDS = 60;
/** With more than this in sight, no name could be read, and the graph is only sketched. */
const MOST_IN_SIGHT = 260;

function toFlowNodes({ cards, folds, layout }: Drawing) {
  const placed = (id: string) => {
    const { x = 0, y = 0, width = 0, height = 0 } = layout.boxes.get(id) ?? {};
    return { id, position: { x, y }, width, height, measured: { width, height } };
  };
  return [
    ...cards.map((data): CardFlowNode => ({ ...placed(data.id), type: "card", data })),
    ...folds.map((data): FoldFlowNode => ({ ...placed(data.id), type: "fold", data })),
  ];
}

const nodeIdOf = (target: EventTarget) =>
  (target as HTMLElement).closest<HTMLElement>("[data-place]")?.dataset.place ?? "";

type Props = { drawing: Drawing; anchor: RefObject<string | undefined>; children: ReactNode };

/** The graph, with its children floating over its lower edge. */
export function Canvas({ drawing, anchor, children }: Props) {
  const { selected, select } = useCanvasActions();
  const [focusedId, setFocusedId] = useState<string>();
  const { screenToFlowPosition, setCenter } = useReactFlow();
  const places = useMemo(() => placesOf(drawing), [drawing]);
  const everyNode = useMemo(() => toFlowNodes(drawing), [drawing]);
  const sight = useSight();
  const nodes = useMemo(() => {
    if (everyNode.length <= FEW_CARDS) return everyNode;
    const seen = everyNode.filter((it) => {
      const box = drawing.layout.boxes.get(it.id);
      return box && overlap(box, sight);
    });
    return seen.length > MOST_IN_SIGHT ? undefined : seen;
  }, [everyNode, drawing, sight]);
  const reveal = useCamera(drawing, places, anchor);
  const stops = nodes?.flatMap(({ id, data }) => [
    id,
    ...("rows" in data ? data.rows : []).map((row) => row.id),
  ]);
  const tabStop =
    [focusedId, selected, ...drawing.graph.rootIds].find((id) => id && stops?.includes(id)) ??
    stops?.[0];

  function walk(event: KeyboardEvent<HTMLElement>) {
    const canvas = event.currentTarget;
    const next = stepFrom(nodeIdOf(event.target), event.key, drawing, places);
    if (!next) return;
    event.preventDefault();
    reveal(next);
    // A card that was out of sight is drawn only in the next frame.
    requestAnimationFrame(() =>
      canvas
        .querySelector<HTMLElement>(`[data-place="${CSS.escape(next)}"] button`)
        ?.focus({ preventScroll: true }),
    );
  }

  function revealFocus({ target }: FocusEvent<HTMLElement>) {
    setFocusedId(nodeIdOf(target) || focusedId);
    if (target.matches(":focus-visible")) reveal(nodeIdOf(target));
  }

  function clickPane({ clientX, clientY }: MouseEvent) {
    if (nodes) return select(undefined);
    // Most of a sketch is the space between its layers, where there is nothing to read.
    const { x, y } = nearestTo(screenToFlowPosition({ x: clientX, y: clientY }), places);
    setCenter(x, y, { zoom: READABLE_ZOOM.cards });
  }

  return (
    <TabStopContext value={tabStop}>
      <div className={classes.canvas}>
        <ReactFlow
          className={classes.flow}
          nodes={nodes ?? NO_NODES}
          nodeTypes={NODE_TYPES}
          minZoom={MIN_ZOOM}
          maxZoom={1.5}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          elementsSelectable={false}
          disableKeyboardA11y
          deleteKeyCode={null}
          panActivationKeyCode={null}
          zoomOnDoubleClick={false}
          onPaneClick={clickPane}
          onKeyDown={walk}
          onFocus={revealFocus}
        >
          {nodes && <Background gap={20} size={1.5} />}
          <ViewportPortal>{nodes && <Wires drawing={drawing} sight={sight} />}</ViewportPortal>
          {!nodes && <Sketch drawing={drawing} />}
        </ReactFlow>
        <Lanes drawing={drawing} />
        <div className={classes.floating}>
          <div className={classes.notices}>{children}</div>
          <Minimap drawing={drawing} />
        </div>
      </div>
      <StatusBar drawing={drawing} isSketched={!nodes} />
    </TabStopContext>
  );
}
