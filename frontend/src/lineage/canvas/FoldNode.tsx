import type { Node, NodeProps } from "@xyflow/react";
import { List } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../i18n/useFormat";
import { foldCaptionOf } from "../scene/captions";
import type { Fold } from "../scene/scene";
import { useCanvasActions } from "./actions";
import classes from "./FoldNode.module.css";
import { useTabIndex } from "./tabStop";

export type FoldFlowNode = Node<Fold, "fold">;

export function FoldNode({ data: fold }: NodeProps<FoldFlowNode>) {
  const { t } = useTranslation();
  const format = useFormat();
  const tabIndex = useTabIndex(fold.id);
  const { selected, select } = useCanvasActions();
  return (
    <div className={classes.stack} data-place={fold.id}>
      <button
        type="button"
        tabIndex={tabIndex}
        aria-pressed={fold.id === selected}
        onClick={() => select(fold.id)}
      >
        <span>
          <strong>+{format.number(fold.count)}</strong> {t(`lineage.fold.${fold.side}`)}
        </span>{" "}
        <small>{foldCaptionOf(fold, t)}</small>{" "}
        <span className={classes.action}>
          <List size={14} />
          {t("lineage.fold.open")}
        </span>
      </button>
    </div>
  );
}
