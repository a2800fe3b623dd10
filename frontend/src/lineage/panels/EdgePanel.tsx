import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { Locked } from "../../entity/Masked";
import { useLanguage } from "../../i18n/useLanguage";
import { describeError } from "../../ui/describeError";
import { Fact, Facts, Muted } from "../../ui/Facts";
import { InlineError } from "../../ui/States";
import type { Graph, GraphEdge, GraphNode } from "../graph/graph";
import { useInteraction } from "../interaction";
import { EntityFacts } from "./EntityFacts";
import { Panel, Section } from "./Panel";
import classes from "./panels.module.css";
import { RemoveStep } from "./RemoveStep";
import { StepTags } from "./StepTags";
import { JobLinksDocument, linksOfStep, type Step, stepsOf } from "./steps";
import { useCanChange } from "./useCanChange";

/** A table that is loaded every night can have hundreds of jobs on one edge. */
const STEPS_AT_ONCE = 3;

export function EdgePanel({ graph, edge }: { graph: Graph; edge: GraphEdge }) {
  const { t } = useTranslation();
  const asOf = useInteraction().timeOf(edge);
  const [shown, setShown] = useState(STEPS_AT_ONCE);
  const from = graph.nodes.get(edge.from);
  const to = graph.nodes.get(edge.to);
  if (!from || !to) return null;
  const steps = stepsOf(graph, edge);
  const left = Math.max(steps.length, edge.dataIds.length) - shown;
  const feedsJob = steps.every((step) => !step.outputs);

  return (
    <Panel
      title={t(feedsJob ? "lineage.whatNeeded" : "lineage.howMade", { name: to.name })}
      note={edge.change && t(`lineage.compare.${edge.change}`)}
    >
      <div className={classes.ends}>
        <Facts>
          <EdgeEnd label={t("lineage.from")} node={from} />
          <EdgeEnd label={t("lineage.to")} node={to} />
        </Facts>
      </div>
      {steps.length + edge.dataIds.length === 0 && <Locked>{t("lineage.restricted.step")}</Locked>}
      {steps.slice(0, shown).map((step) => (
        <StepDetails key={step.jobId} step={step} from={from} to={to} asOf={asOf} />
      ))}
      {edge.dataIds.slice(0, shown).map((id) => (
        <Section key={id} title={t("lineage.waitsFor")}>
          {edge.restrictedIds?.includes(id) ? (
            <Restricted />
          ) : (
            <EntityFacts id={id} asOf={asOf} isNamed />
          )}
        </Section>
      ))}
      {left > 0 && (
        <Button variant="default" flex="none" onClick={() => setShown(shown + STEPS_AT_ONCE)}>
          {t("paging.others", { count: left })}
        </Button>
      )}
      {edge.dataIds.length > 0 && !to.isRestricted && (
        <Section>
          <EntityFacts id={to.id} asOf={asOf} isNamed />
        </Section>
      )}
    </Panel>
  );
}

function Restricted() {
  return <Locked>{useTranslation().t("lineage.restricted.name")}</Locked>;
}

function EdgeEnd({ label, node }: { label: string; node: GraphNode }) {
  if (node.isRestricted)
    return (
      <Fact label={label}>
        <Restricted />
      </Fact>
    );
  return (
    <Fact label={label}>
      <Link to="/asset/$id" params={{ id: node.id }}>
        {node.holder && <Muted>{node.holder.name}.</Muted>}
        <wbr />
        {node.holder?.path ?? node.name}
      </Link>
    </Fact>
  );
}

type StepProps = { step: Step; from: GraphNode; to: GraphNode; asOf: string | undefined };

function StepDetails({ step, from, to, asOf }: StepProps) {
  const { t } = useTranslation();
  const isOverlaid = useInteraction().tags.size > 0;
  const canChange = useCanChange() && asOf === undefined;
  const canSteer = useCanChange("TAG") && asOf === undefined;
  const variables = { id: step.jobId, language: useLanguage(), asOf };
  const [{ data, error }] = useQuery({ query: JobLinksDocument, variables });
  const job = data?.entity;
  const links = job ? linksOfStep(job, step) : [];
  const isLinked = job && links.length > 0;
  const tags = isLinked && (
    <StepTags {...{ from, to, links, asOf }} canChange={canSteer} jobId={job.id} />
  );
  return (
    <>
      {isOverlaid && tags}
      <EntityFacts id={step.jobId} asOf={asOf} column={to} isNamed isStep />
      {error && <InlineError>{describeError(error, t)}</InlineError>}
      {!isOverlaid && tags}
      {isLinked && canChange && <RemoveStep job={job} links={links} />}
    </>
  );
}
