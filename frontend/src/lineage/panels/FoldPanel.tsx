import { Button, TextInput } from "@mantine/core";
import { ListFilter } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Muted } from "../../ui/Facts";
import type { Graph } from "../graph/graph";
import { useInteraction } from "../interaction";
import { NodeIcon } from "../NodeIcon";
import { kindOf } from "../scene/captions";
import type { Fold } from "../scene/scene";
import { ChoiceList } from "./ChoiceList";
import { CutOff } from "./NeighbourList";
import { Panel } from "./Panel";
import classes from "./panels.module.css";

export function FoldPanel({ graph, fold }: { graph: Graph; fold: Fold }) {
  const { t } = useTranslation();
  const { params, choose, update } = useInteraction();
  const [text, setText] = useState("");
  const { id, ownerId, side, members, count } = fold;
  const owner = graph.nodes.get(ownerId);
  const title = t(`lineage.fold.titles.${side}`, { count, name: owner?.name ?? "" });
  const found = members.filter(({ name }) =>
    name.toLowerCase().includes(text.trim().toLowerCase()),
  );
  const drawAll = () =>
    update({ spread: [...(params.spread ?? []), id], selected: undefined }, ownerId);

  return (
    <Panel title={title} note={t("lineage.fold.hint")}>
      <TextInput
        type="search"
        aria-label={t("lineage.fold.filter")}
        placeholder={t("lineage.fold.filter")}
        leftSection={<ListFilter />}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      {found.length === 0 && <Muted>{t("picker.noMatch")}</Muted>}
      <ChoiceList label={title} items={found}>
        {(member) => (
          <button type="button" title={member.name} onClick={() => choose(member)}>
            <NodeIcon of={member} size={14} />
            <span>{member.name}</span> <small>{kindOf(member, t)}</small>
          </button>
        )}
      </ChoiceList>
      <div className={classes.actions}>
        <Button variant="default" onClick={drawAll}>
          {t("lineage.fold.drawAll")}
        </Button>
        {owner && <CutOff node={owner} side={side} />}
      </div>
    </Panel>
  );
}
