import { useNavigate, useSearch } from "@tanstack/react-router";
import { useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useAsset } from "../asset/assetQuery";
import { useTagFamily } from "../classifications/useTags";
import { cardIdOf, pathThrough } from "./graph/graph";
import type { Interaction } from "./interaction";
import type { LineageParams } from "./params";
import { type Drawing, useDrawing } from "./useDrawing";
import { requestsFor, resolveView } from "./view";

const NO_PATH = { ids: new Set<string>(), reach: { upstream: 0, downstream: 0 } };

const including = (ids: string[] = [], id: string) => [...new Set([...ids, id])];

function without(ids: string[] = [], id: string) {
  const rest = ids.filter((it) => it !== id);
  return rest.length > 0 ? rest : undefined;
}

const holds = ({ graph, folds }: Drawing, id: string) =>
  graph.nodes.has(id) || graph.edges.has(id) || folds.some((fold) => fold.id === id);

/** Turns the address into a drawing, and what one does with the drawing into a new address. */
export function useLineage() {
  const restrictedName = useTranslation().t("lineage.restricted.name");
  const params = useSearch({ from: "/shell/asset/$id/lineage" });
  const navigate = useNavigate({ from: "/asset/$id/lineage" });
  const view = resolveView(useAsset(), params);
  const { open, closed, pinned, spread, follow, since, asOf, tag } = params;
  const { rootId, level } = view;
  const requests = requestsFor(view, params);
  const state = useDrawing(
    { rootId, level, requests, withTags: tag !== undefined, restrictedName, since, asOf },
    { open, closed, pinned: follow ? including(pinned, follow) : pinned, spread, follow },
  );
  const { drawing } = state;
  const anchor = useRef<string>(undefined);

  const selected =
    drawing && params.selected && holds(drawing, params.selected) ? params.selected : undefined;
  const graph = drawing?.graph;
  const pathStart = follow && graph?.nodes.has(follow) ? follow : selected;
  const path = useMemo(() => (graph ? pathThrough(graph, pathStart) : NO_PATH), [graph, pathStart]);

  function go(change: LineageParams, anchorId: string | undefined, replace: boolean) {
    anchor.current = anchorId;
    navigate({ search: (old) => ({ ...old, ...change }), replace, resetScroll: false });
  }
  const update = (change: LineageParams, anchorId?: string) => go(change, anchorId, false);

  const interaction: Interaction = {
    view,
    params,
    selected,
    lit: path.ids,
    tags: useTagFamily(tag),
    update,
    changeView(change) {
      const hanging = { upstream: undefined, downstream: undefined };
      const choices = { open: undefined, closed: undefined, pinned: undefined, spread: undefined };
      update({ ...hanging, ...choices, follow: undefined, ...change });
    },
    select: (id) => go({ selected: id }, id, true),
    choose(node) {
      const cardId = cardIdOf(node);
      const change: LineageParams = { selected: node.id };
      if (!drawing?.layout.boxes.has(cardId)) change.pinned = including(pinned, cardId);
      if (node.holder) change.closed = without(closed, cardId);
      // A graph that starts at a column holds that column's path already.
      if (node.holder && !view.startsAtColumn) change.follow = node.id;
      else if (node.isSpare) change.open = including(open, cardId);
      go(change, node.id, true);
    },
    canExpand: (id, side) => !params[side]?.includes(id),
    expand: (id, side) => update({ [side]: including(params[side], id) }, id),
    unfold: (id) => update({ open: including(open, id), closed: without(closed, id) }, id),
    fold(id) {
      // Among tables, a folded one still shows the row of a followed column, until it is folded again.
      const shuts = level === "columns" || !open?.includes(id);
      update({ open: without(open, id), closed: shuts ? including(closed, id) : closed }, id);
    },
    timeOf: ({ change }) => (change === "removed" ? since : asOf),
  };
  return { ...state, interaction, anchor, reach: path.reach };
}
