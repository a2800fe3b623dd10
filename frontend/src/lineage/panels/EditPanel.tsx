import { Button, Radio, SegmentedControl, Stack, TextInput } from "@mantine/core";
import { type FormEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { EntityField } from "../../entity/EntityField";
import type { PickedEntity } from "../../entity/EntityPicker";
import { deleteEntity } from "../../entity/edit/deletion";
import { useChange } from "../../entity/edit/useChange";
import { titleOf } from "../../entity/labels";
import { isJob } from "../../entity/roles";
import type { EntityNameFragment } from "../../gql/graphql";
import { InlineError } from "../../ui/States";
import { type Graph, SIDES, type Side } from "../graph/graph";
import { useInteraction } from "../interaction";
import { createStep, extendJob, relink } from "./edits";
import { NeighbourList } from "./NeighbourList";
import { Panel } from "./Panel";
import type { Step } from "./steps";

export function EditPanel({ graph, subject }: { graph: Graph; subject: EntityNameFragment }) {
  const { t } = useTranslation();
  const { update } = useInteraction();
  const node = graph.nodes.get(subject.id);
  return (
    <Panel
      title={t("lineage.edit.of", { name: subject.name })}
      note={t("lineage.edit.hint")}
      onClose={() => update({ editing: undefined, selected: undefined })}
    >
      <AddLink subject={subject} />
      {node &&
        SIDES.map((side) => <NeighbourList key={side} graph={graph} node={node} side={side} />)}
    </Panel>
  );
}

function AddLink({ subject }: { subject: EntityNameFragment }) {
  const { t } = useTranslation();
  const { params, update } = useInteraction();
  const { run, busy, problem } = useChange({ inline: true });
  const [side, setSide] = useState<Side>("upstream");
  const [[other], setOther] = useState<PickedEntity[]>([]);
  const [way, setWay] = useState("new");
  const [[job], setJob] = useState<PickedEntity[]>([]);
  const [name, setName] = useState("");
  const subjectIsJob = isJob(subject.role);
  const ofColumns = subject.role === "COLUMN" || subject.role === "COLUMN_JOB";
  const [from, to] = side === "upstream" ? [other, subject] : [subject, other];
  const suggestedName = from && to ? `${titleOf(from)} → ${titleOf(to)}` : "";
  const done = t("lineage.edit.done");

  const extend = (step: Step) =>
    run(() => extendJob(step), { done, undo: (added) => relink(added, "REMOVE") });

  function write(inputs: string, outputs: string) {
    if (subjectIsJob) {
      return extend({ jobId: subject.id, ...(side === "upstream" ? { inputs } : { outputs }) });
    }
    if (way === "existing" && job) return extend({ jobId: job.id, inputs, outputs });
    return run((dryRun) => createStep(name.trim() || suggestedName, inputs, outputs, dryRun), {
      done,
      async undo({ results }) {
        for (const { id, outcome } of results ?? [])
          if (outcome !== "UNCHANGED") await deleteEntity(id);
      },
      confirm: {
        title: t("lineage.edit.spreads"),
        action: t("lineage.edit.add"),
        effect: ({ effect }) => effect,
        // The link itself changes its job and its two ends.
        above: 3,
      },
    });
  }

  async function submit(event: FormEvent) {
    event.preventDefault();
    if (busy || !from || !to || !other || !(await write(from.id, to.id))) return;
    update({ pinned: [...(params.pinned ?? []), other.id] }, subject.id);
    setOther([]);
    setName("");
  }

  return (
    <Stack component="form" gap="md" onSubmit={submit}>
      <SegmentedControl
        aria-label={t("lineage.edit.side")}
        data={SIDES.map((value) => ({ value, label: t(`lineage.edit.sides.${value}`) }))}
        value={side}
        onChange={setSide}
      />
      <EntityField
        label={t(`lineage.edit.others.${side}`)}
        types={["DataSet"]}
        roles={ofColumns ? ["COLUMN"] : undefined}
        exclude={[subject.id]}
        value={other ? [other] : []}
        onChange={setOther}
      />
      {!subjectIsJob && (
        <Radio.Group label={t("lineage.edit.way")} value={way} onChange={setWay}>
          <Stack gap="sm" mt="xs">
            <Radio value="new" label={t("lineage.edit.ways.new")} />
            <Radio value="existing" label={t("lineage.edit.ways.existing")} />
          </Stack>
        </Radio.Group>
      )}
      {!subjectIsJob && way === "new" && (
        <TextInput
          label={t("lineage.edit.name")}
          placeholder={suggestedName || t("lineage.edit.nameHint")}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
      )}
      {way === "existing" && (
        <EntityField
          label={t("roles.JOB")}
          roles={ofColumns ? ["COLUMN_JOB"] : ["JOB"]}
          value={job ? [job] : []}
          onChange={setJob}
        />
      )}
      {problem && <InlineError>{problem}</InlineError>}
      <Button type="submit" loading={busy} disabled={!other || (way === "existing" && !job)}>
        {t("lineage.edit.add")}
      </Button>
    </Stack>
  );
}
