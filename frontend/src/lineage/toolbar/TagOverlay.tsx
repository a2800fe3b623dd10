import { Button } from "@mantine/core";
import { ChevronDown, Tag } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useTags } from "../../classifications/useTags";
import { describeError } from "../../ui/describeError";
import { PopoverButton } from "../../ui/PopoverButton";
import { OptionText, SearchSelect } from "../../ui/SearchSelect";
import type { Graph } from "../graph/graph";
import { useInteraction } from "../interaction";

const MOST_OPTIONS = 50;

export function TagOverlay({ graph }: { graph: Graph | undefined }) {
  const { t } = useTranslation();
  const { params, update } = useInteraction();
  const button = (
    <Button
      variant={params.tag ? "light" : "default"}
      leftSection={<Tag />}
      rightSection={<ChevronDown />}
    >
      {t("lineage.overlay")}
    </Button>
  );
  return (
    <PopoverButton button={button} width={340} position="bottom">
      {(close) => (
        <TagOptions
          graph={graph}
          onPick={(tag) => {
            close();
            update({ tag });
          }}
        />
      )}
    </PopoverButton>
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
