import { useWindowEvent } from "@mantine/hooks";
import { ReactFlowProvider } from "@xyflow/react";
import { useTranslation } from "react-i18next";
import { ErrorState, Loading } from "../ui/States";
import { CanvasContext } from "./canvas/actions";
import { Canvas } from "./canvas/Canvas";
import { InteractionContext } from "./interaction";
import classes from "./LineagePage.module.css";
import { NoLineage } from "./NoLineage";
import { SidePanel } from "./panels/SidePanel";
import { Notices } from "./toolbar/Notices";
import { Toolbar } from "./toolbar/Toolbar";
import { useLineage } from "./useLineage";

/** Where Esc has a meaning of its own. */
const OWN_ESCAPE = "input, textarea, select, [role=dialog], [role=menu]";

export function LineagePage() {
  const { t } = useTranslation();
  const { drawing, failure, busy, retry, interaction, anchor, reach } = useLineage();
  const { params, view, select, update } = interaction;

  useWindowEvent("keydown", ({ key, target }) => {
    if (key !== "Escape" || (target instanceof Element && target.closest(OWN_ESCAPE))) return;
    if (params.selected) select(undefined);
    else if (params.follow) update({ follow: undefined });
  });

  function content() {
    if (failure) {
      const title = t(`lineage.failed.${failure.step}`);
      return <ErrorState title={title} error={failure.error} onRetry={retry} />;
    }
    // A lone job is still an answer to which jobs there are.
    const isEmpty = (view.level === "jobs" ? drawing?.cards : drawing?.wires)?.length === 0;
    if (!drawing || (busy && isEmpty)) return <Loading />;
    if (isEmpty) return <NoLineage />;
    return (
      <ReactFlowProvider>
        <CanvasContext value={interaction}>
          <Canvas drawing={drawing} anchor={anchor}>
            <Notices graph={drawing.graph} reach={reach} />
          </Canvas>
        </CanvasContext>
      </ReactFlowProvider>
    );
  }

  return (
    <InteractionContext value={interaction}>
      <div className={classes.page}>
        <section className={classes.graph} aria-label={t("lineage.graph")} aria-busy={busy}>
          <Toolbar drawing={drawing} busy={busy} />
          <div className={classes.content}>{content()}</div>
        </section>
        {drawing && <SidePanel drawing={drawing} />}
      </div>
    </InteractionContext>
  );
}
