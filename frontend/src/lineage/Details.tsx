import { ActionIcon, Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Code, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { EntityLink, RoleIcon } from "../entity/EntityLink";
import { kindLabel } from "../entity/labels";
import { Count } from "../ui/Count";
import { Fact, Facts, Muted } from "../ui/Facts";
import classes from "./Details.module.css";
import { EntityFacts } from "./EntityFacts";
import {
  farEnd,
  type Graph,
  type GraphEdge,
  type GraphNode,
  indexLinks,
  SIDES,
  type Side,
} from "./graph";
import { useInteraction } from "./interaction";

/** A table that is loaded every night can have hundreds of jobs on one edge. */
const MAX_JOBS = 5;

const fullName = ({ name, role, parent }: GraphNode) =>
  role === "COLUMN" && parent ? `${parent.name}.${name}` : name;

export function Details({ graph, id }: { graph: Graph; id: string }) {
  const node = graph.nodes.get(id);
  const edge = graph.edges.get(id);
  if (node) return <NodeDetails graph={graph} node={node} />;
  return edge && <EdgeDetails graph={graph} edge={edge} />;
}

function Panel(props: { title: string; children: ReactNode }) {
  const { t } = useTranslation();
  const { select } = useInteraction();
  return (
    <section className={classes.panel} aria-label={t("lineage.details")}>
      <div className={classes.title}>
        <h2 title={props.title}>{props.title}</h2>
        <ActionIcon size={24} aria-label={t("lineage.close")} onClick={() => select(undefined)}>
          <X />
        </ActionIcon>
      </div>
      {props.children}
    </section>
  );
}

function NodeDetails({ graph, node }: { graph: Graph; node: GraphNode }) {
  const { t } = useTranslation();
  const { rootId } = useInteraction();
  const kind = kindLabel(node, t);
  const params = { id: node.id };
  return (
    <Panel title={node.name}>
      <p className={classes.kind}>
        {node.parent ? t("entity.kindIn", { kind, place: node.parent.name }) : kind}
      </p>
      <EntityFacts id={node.id} />
      {SIDES.map((side) => (
        <NeighbourList key={side} graph={graph} node={node} side={side} />
      ))}
      <div className={classes.actions}>
        <Button renderRoot={(props) => <Link to="/asset/$id" params={params} {...props} />}>
          {t("lineage.openPage")}
        </Button>
        {node.id !== rootId && (
          <Button
            variant="default"
            renderRoot={(props) => <Link to="/asset/$id/lineage" params={params} {...props} />}
          >
            {t("lineage.startHere")}
          </Button>
        )}
      </div>
    </Panel>
  );
}

function NeighbourList({ graph, node, side }: { graph: Graph; node: GraphNode; side: Side }) {
  const { t } = useTranslation();
  const { select, canExpand, expand } = useInteraction();
  const edges = indexLinks(graph.edges.values())(node.id, side);
  const hidden = node.hidden[side];
  if (edges.length + hidden === 0) return null;
  return (
    <div className={classes.section}>
      <h3>
        {t(`lineage.neighbours.${side}`)} <Count value={edges.length + hidden} />
      </h3>
      <ul className={classes.neighbours}>
        {edges.map((edge) => {
          const neighbour = graph.nodes.get(farEnd(edge, side));
          if (!neighbour) return null;
          const name = fullName(neighbour);
          const how = t("lineage.showStep", { name });
          return (
            <li key={edge.id}>
              <button type="button" title={name} onClick={() => select(neighbour.id)}>
                <RoleIcon of={neighbour.role} size={14} />
                <span>{name}</span>
              </button>
              {edge.jobIds.length > 0 && (
                <ActionIcon size={28} aria-label={how} title={how} onClick={() => select(edge.id)}>
                  <Code size={14} />
                </ActionIcon>
              )}
            </li>
          );
        })}
      </ul>
      {hidden > 0 &&
        (canExpand(node.id, side) ? (
          <Button variant="default" onClick={() => expand(node.id, side)}>
            {t("lineage.drawMore", { count: hidden })}
          </Button>
        ) : (
          <Muted>{t("lineage.tooWide", { count: hidden })}</Muted>
        ))}
    </div>
  );
}

function EdgeDetails({ graph, edge }: { graph: Graph; edge: GraphEdge }) {
  const { t } = useTranslation();
  const from = graph.nodes.get(edge.from);
  const to = graph.nodes.get(edge.to);
  if (!from || !to) return null;
  return (
    <Panel title={t("lineage.howMade", { name: to.name })}>
      <div className={classes.ends}>
        <Facts>
          <Fact label={t("lineage.from")}>
            <EntityLink entity={{ ...from, name: fullName(from) }} />
          </Fact>
          <Fact label={t("lineage.to")}>
            <EntityLink entity={{ ...to, name: fullName(to) }} />
          </Fact>
        </Facts>
      </div>
      {edge.jobIds.slice(0, MAX_JOBS).map((id) => (
        <div key={id} className={classes.section}>
          <EntityFacts id={id} isNamed />
        </div>
      ))}
      {edge.jobIds.length > MAX_JOBS && (
        <Muted>{t("lineage.moreJobs", { count: edge.jobIds.length - MAX_JOBS })}</Muted>
      )}
    </Panel>
  );
}
