import { useState } from "react";
import { useTranslation } from "react-i18next";
import { OptionText, SearchSelect } from "../../ui/SearchSelect";
import { fullName, type Graph } from "../graph/graph";
import { useInteraction } from "../interaction";
import { NodeIcon } from "../NodeIcon";
import { captionOf } from "../scene/captions";
import classes from "./Toolbar.module.css";

const MOST_OPTIONS = 30;

/** Finds anything in the graph, also what is folded or off the screen. */
export function Find({ graph }: { graph: Graph | undefined }) {
  const { t } = useTranslation();
  const { choose } = useInteraction();
  const [text, setText] = useState("");
  const wanted = text.trim().toLowerCase();
  const found = [...(graph?.nodes.values() ?? [])].filter(
    (node) => !node.isSpare && fullName(node).toLowerCase().includes(wanted),
  );
  // Of the names that hold the text, the shortest is the nearest to it.
  if (wanted) found.sort((one, other) => fullName(one).length - fullName(other).length);
  return (
    <div className={classes.find}>
      <SearchSelect
        label={t("lineage.find")}
        placeholder={t("lineage.find")}
        hideLabel
        listWidth={340}
        text={text}
        onType={setText}
        options={graph && found.slice(0, MOST_OPTIONS)}
        keyOf={({ id }) => id}
        draw={(node) => (
          <OptionText icon={<NodeIcon of={node} />} name={node.name} note={captionOf(node, t)} />
        )}
        onPick={(node) => {
          setText("");
          choose(node);
        }}
      />
    </div>
  );
}
