import { useTranslation } from "react-i18next";
import { Count } from "../../ui/Count";
import { Muted } from "../../ui/Facts";
import { InlineError } from "../../ui/States";
import { TimeInput } from "../../ui/TimeInput";
import { ChangeBadge } from "../canvas/Badges";
import { fullName, type Graph } from "../graph/graph";
import { useInteraction } from "../interaction";
import { ChoiceList } from "./ChoiceList";
import { Panel, Section } from "./Panel";
import classes from "./panels.module.css";

export function ComparePanel({ graph, since }: { graph: Graph; since: string }) {
  const { t } = useTranslation();
  const { params, view, update, select } = useInteraction();
  const changed = [...graph.edges.values()].filter(({ change }) => change);
  const isAllNew = graph.nodes.get(view.rootId)?.change === "added";
  const nameOf = (id: string) => {
    const node = graph.nodes.get(id);
    return node ? fullName(node) : "";
  };
  return (
    <Panel
      title={t("lineage.compare.title")}
      note={t("lineage.compare.hint")}
      onClose={() => update({ since: undefined })}
    >
      <TimeInput
        label={t("lineage.compare.since")}
        value={since}
        onChange={(time) => time && update({ since: time })}
      />
      <TimeInput
        label={t("lineage.compare.until")}
        description={t("lineage.compare.untilHint")}
        value={params.asOf}
        onChange={(time) => update({ asOf: time ?? undefined })}
      />
      {Date.parse(since) > (params.asOf ? Date.parse(params.asOf) : Date.now()) && (
        <InlineError>{t("lineage.compare.reversed")}</InlineError>
      )}
      <Section
        title={
          <>
            {t("lineage.compare.changes")} <Count value={changed.length} />
          </>
        }
      >
        {isAllNew && <Muted>{t("lineage.compare.allNew")}</Muted>}
        {changed.length === 0 && <Muted>{t("lineage.compare.same")}</Muted>}
      </Section>
      <ChoiceList label={t("lineage.compare.changes")} items={changed} lines="double">
        {({ id, from, to, change }) => (
          <button
            type="button"
            title={`${nameOf(from)} → ${nameOf(to)}`}
            onClick={() => select(id)}
          >
            <span className={classes.pair}>
              <span>{nameOf(from)}</span> <span>→ {nameOf(to)}</span>
            </span>{" "}
            <small>
              <ChangeBadge change={change} />
            </small>
          </button>
        )}
      </ChoiceList>
    </Panel>
  );
}
