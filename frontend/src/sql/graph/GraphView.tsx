import { ReactFlowProvider } from "@xyflow/react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { type CanvasActions, CanvasContext } from "../../lineage/canvas/actions";
import { Canvas } from "../../lineage/canvas/Canvas";
import { ErrorState, Loading } from "../../ui/States";
import classes from "../sql.module.css";
import { Chosen } from "./Chosen";
import type { ScriptGraph } from "./scriptGraph";
import { type Unfolded, useScriptDrawing } from "./useScriptDrawing";

const NO_TAGS = new Set<string>();

type Props = {
  graph: ScriptGraph;
  selected: string | undefined;
  lit: Set<string>;
  onSelect: (id: string | undefined) => void;
  children: ReactNode;
};

export function GraphView({ graph, selected, lit, onSelect, children }: Props) {
  const { t } = useTranslation();
  const [unfolded, setUnfolded] = useState<Unfolded>(new Map());
  const { drawing, failure } = useScriptDrawing(graph, unfolded);
  const anchor = useRef<string>(undefined);
  const toggle = (isOpen: boolean) => (id: string) => {
    anchor.current = id;
    setUnfolded(new Map(unfolded).set(id, isOpen));
  };
  const actions: CanvasActions = {
    params: {},
    selected,
    lit,
    tags: NO_TAGS,
    select: onSelect,
    choose: ({ id }) => onSelect(id),
    canExpand: () => false,
    expand() {},
    unfold: toggle(true),
    fold: toggle(false),
  };
  if (failure) {
    const retry = () => setUnfolded(new Map(unfolded));
    return <ErrorState title={t("lineage.failed.layout")} error={failure.error} onRetry={retry} />;
  }
  if (!drawing) return <Loading />;
  return (
    <CanvasContext value={actions}>
      <section
        className={classes.graph}
        aria-label={t("lineage.graph")}
        aria-busy={drawing.graph !== graph}
        onKeyDown={({ key }) => key === "Escape" && onSelect(undefined)}
      >
        <ReactFlowProvider>
          <Canvas drawing={drawing} anchor={anchor}>
            {children}
          </Canvas>
        </ReactFlowProvider>
      </section>
      <Chosen graph={graph} selected={selected} onSelect={onSelect} />
    </CanvasContext>
  );
}
