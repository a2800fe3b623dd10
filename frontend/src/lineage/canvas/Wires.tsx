import { Ban, Code, type LucideIcon, Minus, Plus } from "lucide-react";
import { useMemo } from "react";
import { boundsOf, curveThrough, middleOf, overlap, type Point, type Rect } from "../layout/shape";
import {
  edgeBehind,
  INDIRECT_DASHES,
  isIndirect,
  lookOf,
  WIRE_LOOKS,
  WIRE_STYLES,
  type WireLook,
} from "../scene/looks";
import type { SceneWire } from "../scene/scene";
import type { Drawing } from "../useDrawing";
import { useCanvasActions } from "./actions";
import classes from "./Wires.module.css";

/** More wires than this cannot be told apart, so the faintest are left out. */
const MOST_WIRES = 700;

const MARKS: Partial<Record<WireLook, LucideIcon>> = { blocked: Ban, added: Plus, removed: Minus };

const lies = (point: Point | undefined, sight: Rect) =>
  point !== undefined && overlap({ ...point, width: 0, height: 0 }, sight);

/** The details beside the graph offer every edge to keyboards and screen readers. */
export function Wires({ drawing, sight }: { drawing: Drawing; sight: Rect }) {
  const interaction = useCanvasActions();
  const { selected, lit, tags, select } = interaction;
  const { graph, wires, folds, layout } = drawing;
  const styled = useMemo(
    () =>
      wires.flatMap((wire) => {
        const route = layout.routes.get(wire.id) ?? [];
        if (route.length === 0) return [];
        const look = lookOf(wire, graph, { selected, lit, tags });
        const isSelected = selected !== undefined && wire.edgeIds.includes(selected);
        const rank = isSelected ? WIRE_LOOKS.length : WIRE_LOOKS.indexOf(look);
        return { wire, route, look, isSelected, rank, bounds: boundsOf(route) };
      }),
    [wires, layout, graph, selected, lit, tags],
  );
  const foldAt = ({ from, to }: SceneWire) => folds.find(({ id }) => id === from || id === to);
  const ends = (route: Point[]) => Number(lies(route[0], sight) || lies(route.at(-1), sight));
  const shown = styled
    .filter(({ bounds }) => overlap(bounds, sight))
    .sort((one, other) => one.rank - other.rank || ends(one.route) - ends(other.route))
    .slice(-MOST_WIRES);

  return (
    <svg className={classes.wires} aria-hidden="true">
      {shown.map(({ wire, route, look, isSelected }) => (
        <Wire
          key={wire.id}
          id={wire.id}
          route={route}
          look={look}
          isSelected={isSelected}
          isIndirect={isIndirect(wire, graph)}
          onClick={() => select(foldAt(wire)?.id ?? edgeBehind(wire, graph, interaction))}
        />
      ))}
    </svg>
  );
}

type WireProps = {
  id: string;
  route: Point[];
  look: WireLook;
  isSelected: boolean;
  isIndirect: boolean;
  onClick: () => void;
};

function Wire({ id, route, look, isSelected, isIndirect, onClick }: WireProps) {
  const { token, width, dashes = isIndirect ? INDIRECT_DASHES : undefined } = WIRE_STYLES[look];
  const path = curveThrough(route);
  const [end, middle] = [route.at(-1), middleOf(route)];
  const Mark = MARKS[look] ?? (isSelected ? Code : undefined);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer, as said above
    <g
      className={classes.wire}
      style={{ color: `var(--${token})` }}
      data-wire={id}
      data-look={look}
      data-indirect={isIndirect || undefined}
      data-selected={isSelected || undefined}
      onClick={(event) => {
        event.stopPropagation();
        onClick();
      }}
    >
      <path className={classes.halo} d={path} />
      <path className={classes.line} d={path} strokeWidth={width} strokeDasharray={dashes} />
      <path d={`M${end?.x} ${end?.y} l-7 -4 v8 z`} fill="currentColor" />
      {Mark && (
        <>
          <circle cx={middle.x} cy={middle.y} r={10} fill="currentColor" />
          <Mark
            x={middle.x - 6}
            y={middle.y - 6}
            size={12}
            strokeWidth={3}
            color="var(--on-solid)"
          />
        </>
      )}
    </g>
  );
}
