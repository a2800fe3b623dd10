import { useAsset } from "../../asset/assetQuery";
import { useInteraction } from "../interaction";
import type { Drawing } from "../useDrawing";
import { ComparePanel } from "./ComparePanel";
import { EdgePanel } from "./EdgePanel";
import { EditPanel } from "./EditPanel";
import { FoldPanel } from "./FoldPanel";
import { NodePanel } from "./NodePanel";
import { useCanChange } from "./useCanChange";

/** What lies beside the graph: the selection, or else the task at hand. */
export function SidePanel({ drawing: { graph, folds } }: { drawing: Drawing }) {
  const { selected = "", params, view } = useInteraction();
  const asset = useAsset();
  const canChange = useCanChange();
  const node = graph.nodes.get(selected);
  const edge = graph.edges.get(selected);
  const fold = folds.find(({ id }) => id === selected);
  const subject = node ?? graph.nodes.get(view.rootId) ?? asset;

  if (edge) return <EdgePanel key={selected} graph={graph} edge={edge} />;
  if (fold) return <FoldPanel key={selected} graph={graph} fold={fold} />;
  if (params.editing && canChange && !node?.isRestricted) {
    return <EditPanel key={subject.id} graph={graph} subject={subject} />;
  }
  if (node) return <NodePanel key={selected} graph={graph} node={node} />;
  return params.since ? <ComparePanel graph={graph} since={params.since} /> : null;
}
