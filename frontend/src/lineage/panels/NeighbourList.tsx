import { ActionIcon, Button } from "@mantine/core";
import { Code } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Count } from "../../ui/Count";
import { Muted } from "../../ui/Facts";
import { farEnd, fullName, type Graph, type GraphNode, type Side } from "../graph/graph";
import { useInteraction } from "../interaction";
import { NodeIcon } from "../NodeIcon";
import { Section } from "./Panel";
import classes from "./panels.module.css";

const FIRST_SHOWN = 8;
const MORE_SHOWN = 50;

type Props = { graph: Graph; node: GraphNode; side: Side };

/** The keyboard's way to each neighbour, and to the edge that leads there. */
export function NeighbourList({ graph, node, side }: Props) {
  const { t } = useTranslation();
  const { select, choose } = useInteraction();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const near = side === "upstream" ? "to" : "from";
  const edges = [...graph.edges.values()].filter((edge) => edge[near] === node.id);
  const total = edges.length + node.hidden[side];
  if (total === 0) return null;
  return (
    <Section
      title={
        <>
          {t(`lineage.neighbours.${side}`)} <Count value={total} />
        </>
      }
    >
      <ul className={classes.neighbours}>
        {edges.slice(0, shown).map((edge) => {
          const neighbour = graph.nodes.get(farEnd(edge, side));
          if (!neighbour) return null;
          const name = fullName(neighbour);
          const how = t("lineage.showStep", { name });
          return (
            <li key={edge.id}>
              <button type="button" title={name} onClick={() => choose(neighbour)}>
                <NodeIcon of={neighbour} size={14} />
                <span>{name}</span>
              </button>
              <ActionIcon size={28} aria-label={how} title={how} onClick={() => select(edge.id)}>
                <Code size={14} />
              </ActionIcon>
            </li>
          );
        })}
      </ul>
      {edges.length > shown ? (
        <Button variant="default" onClick={() => setShown(shown + MORE_SHOWN)}>
          {t("paging.more")}
        </Button>
      ) : (
        <CutOff node={node} side={side} />
      )}
    </Section>
  );
}

/** The neighbours that the server has not sent yet. */
export function CutOff({ node, side }: { node: GraphNode; side: Side }) {
  const { t } = useTranslation();
  const { canExpand, expand } = useInteraction();
  const count = node.hidden[side];
  if (count === 0) return null;
  if (!canExpand(node.id, side)) return <Muted>{t("lineage.tooWide", { count })}</Muted>;
  return (
    <Button variant="default" flex="none" onClick={() => expand(node.id, side)}>
      {t("lineage.loadMore", { count })}
    </Button>
  );
}
