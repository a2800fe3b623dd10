import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { kindLabel } from "../../entity/labels";
import { type Graph, type GraphNode, SIDES } from "../graph/graph";
import { useInteraction } from "../interaction";
import { EntityFacts } from "./EntityFacts";
import { NeighbourList } from "./NeighbourList";
import { Panel } from "./Panel";
import classes from "./panels.module.css";

export function NodePanel({ graph, node }: { graph: Graph; node: GraphNode }) {
  const { t } = useTranslation();
  const { view, timeOf } = useInteraction();
  const kind = kindLabel(node, t);
  const params = { id: node.id };
  const search = { asOf: timeOf(node) };
  const neighbours = SIDES.map((side) => (
    <NeighbourList key={side} graph={graph} node={node} side={side} />
  ));
  if (node.isRestricted) {
    return (
      <Panel title={node.name} note={t("lineage.restricted.hint")}>
        {neighbours}
      </Panel>
    );
  }
  return (
    <Panel
      title={node.name}
      note={node.parent ? t("entity.kindIn", { kind, place: node.parent.name }) : kind}
    >
      <EntityFacts id={node.id} asOf={search.asOf} />
      {neighbours}
      <div className={classes.actions}>
        <Button
          renderRoot={(props) => (
            <Link to="/asset/$id" params={params} search={search} {...props} />
          )}
        >
          {t("lineage.openPage")}
        </Button>
        {node.trouble === "failing" && (
          <Button
            variant="default"
            renderRoot={(props) => (
              <Link to="/asset/$id" params={params} search={{ tab: "runs" }} {...props} />
            )}
          >
            {t("asset.tabs.runs")}
          </Button>
        )}
        {node.id !== view.rootId && (
          <Button
            variant="default"
            renderRoot={(props) => (
              <Link to="/asset/$id/lineage" params={params} search={search} {...props} />
            )}
          >
            {t("lineage.startHere")}
          </Button>
        )}
        <Button
          variant="default"
          renderRoot={(props) => <Link to="/asset/$id/impact" params={params} {...props} />}
        >
          {t("impact.title")}
        </Button>
      </div>
    </Panel>
  );
}
