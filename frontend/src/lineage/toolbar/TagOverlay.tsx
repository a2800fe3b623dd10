import { Button, Popover } from "@mantine/core";
import { ChevronDown, Tag } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useTags } from "../../classifications/useTags";
import { describeError } from "../../ui/describeError";
import { OptionText, SearchSelect } from "../../ui/SearchSelect";
import type { Graph } from "../graph/graph";
import { useInteraction } from "../interaction";

const MOST_OPTIONS = 50;

export function TagOverlay({ graph }: { graph: Graph | undefined }) {
  const { t } = useTranslation();
  const { params, update } = useInteraction();
  const [opened, setOpened] = useState(false);
  return (
    <Popover opened={opened} onChange={setOpened} width="min(340px, 92vw)" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant={params.tag ? "light" : "default"}
          leftSection={<Tag />}
          rightSection={<ChevronDown />}
          onClick={() => setOpened(!opened)}
        >
          {t("lineage.overlay")}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p="sm">
        <TagOptions
          graph={graph}
          onPick={(tag) => {
            setOpened(false);
            update({ tag });
          }}
        />
      </Popover.Dropdown>
    </Popover>
  );
}

type OptionsProps = { graph: Graph | undefined; onPick: (name: string) => void };

function TagOptions({ graph, onPick }: OptionsProps) {
  const { t } = useTranslation();
  const { tags, error } = useTags();
  const [text, setText] = useState("");
  const held = [...(graph?.nodes.values() ?? [])].flatMap((node) => node.classifications);
  const isHere = new Set(held.map(({ typeName }) => typeName));
  const options = tags
    ?.filter(({ name }) => name.toLowerCase().includes(text.trim().toLowerCase()))
    .sort((one, other) => Number(isHere.has(other.name)) - Number(isHere.has(one.name)));
  return (
    <SearchSelect
      label={t("lineage.overlay")}
      hideLabel
      inline
      autoFocus
      text={text}
      onType={setText}
      options={options?.slice(0, MOST_OPTIONS)}
      problem={error && describeError(error, t)}
      keyOf={({ name }) => name}
      draw={({ name, description }) => <OptionText icon={<Tag />} name={name} note={description} />}
      onPick={({ name }) => onPick(name)}
    />
  );
}
