import { Button, SegmentedControl, TextInput } from "@mantine/core";
import { Code, SearchX } from "lucide-react";
import { lazy, Suspense, useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { ReadingFields } from "../imports/ReadingFields";
import { pathThrough } from "../lineage/graph/graph";
import { warmUp } from "../lineage/layout/layOut";
import { useAbilities } from "../session/useAbilities";
import { Muted } from "../ui/Facts";
import { PageHeading } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import type { EditorHandle } from "./editor/Editor";
import { EXAMPLE } from "./example";
import { GraphView } from "./graph/GraphView";
import { linesFilling, type ScriptGraph, scriptGraph } from "./graph/scriptGraph";
import { ImpactView } from "./ImpactView";
import { Problems } from "./Problems";
import classes from "./sql.module.css";
import { useScript } from "./useScript";
import { useScriptLineage } from "./useScriptLineage";

const Editor = lazy(() => import("./editor/Editor"));
const SaveDialog = lazy(() => import("./SaveDialog"));

/** What a choice lights: its path in the graph, the lines of that path, and its own line. */
function emphasisOf(graph: ScriptGraph | undefined, selected: string | undefined) {
  if (!graph) return { path: new Set<string>(), lines: [] };
  const path = pathThrough(graph, selected).ids;
  const lines = linesFilling(graph, path);
  return { path, lines, line: linesFilling(graph, [selected ?? ""])[0] ?? lines[0] };
}

export function SqlPage() {
  const { t } = useTranslation();
  const { params, update, typed, settled, edition, edit } = useScript();
  const { latest, drawn, error, retry } = useScriptLineage(settled);
  const { canIngest } = useAbilities();
  const [isSaving, setIsSaving] = useState(false);
  const editor = useRef<EditorHandle>(null);
  const graph = useMemo(() => drawn && scriptGraph(drawn, t), [drawn, t]);
  const emphasis = useMemo(() => emphasisOf(graph, params.selected), [graph, params.selected]);
  const isOutdated = drawn !== latest;
  const goTo = (line: number) => editor.current?.goTo(line);
  usePageTitle(t("sql.title"));
  useEffect(() => warmUp(false), []);

  function answer() {
    if (settled.text.trim() === "") {
      return (
        <EmptyState icon={Code} title={t("sql.empty")} text={t("sql.emptyHint")}>
          <Button variant="default" onClick={() => update({ text: EXAMPLE })}>
            {t("sql.example")}
          </Button>
        </EmptyState>
      );
    }
    if (params.tab === "impact") return <ImpactView script={settled} onLine={goTo} />;
    if (error) return <ErrorState error={error} onRetry={retry} />;
    if (!graph) return <Loading />;
    if (graph.nodes.size === 0) {
      return <EmptyState icon={SearchX} title={t("sql.noTables")} isFiltered />;
    }
    return (
      <GraphView
        graph={graph}
        selected={emphasis.path.size > 0 ? params.selected : undefined}
        lit={emphasis.path}
        onSelect={(selected) => update({ selected })}
      >
        {isOutdated && <p className={classes.outdated}>{t("sql.outdated")}</p>}
      </GraphView>
    );
  }

  return (
    <div className={classes.page}>
      <div className={classes.script}>
        <PageHeading title={t("sql.title")}>
          {canIngest && (
            <Button disabled={typed.text.trim() === ""} onClick={() => setIsSaving(true)}>
              {t("sql.save")}
            </Button>
          )}
        </PageHeading>
        <Suspense fallback={<div className={classes.editor} />}>
          <Editor
            key={edition}
            ref={editor}
            text={typed.text}
            problems={latest?.problems}
            lit={emphasis.lines}
            shown={emphasis.line}
            onChange={(text) => edit({ text })}
          />
        </Suspense>
        {!params.tab && <Problems problems={latest?.problems ?? []} onLine={goTo} />}
        {params.draft && <Muted>{t("sql.tooLong")}</Muted>}
        <div>
          <ReadingFields reading={typed} found={latest} onChange={edit}>
            <TextInput
              label={t("sql.file")}
              title={t("sql.fileHint")}
              value={typed.file ?? ""}
              onChange={({ currentTarget }) => edit({ file: currentTarget.value || undefined })}
            />
          </ReadingFields>
        </div>
      </div>
      <div className={classes.answer}>
        <SegmentedControl
          className={classes.tabs}
          aria-label={t("sql.view")}
          data={[
            { value: "lineage", label: t("asset.tabs.lineage") },
            { value: "impact", label: t("asset.tabs.impact") },
          ]}
          value={params.tab ?? "lineage"}
          onChange={(tab) => update({ tab: tab === "impact" ? tab : undefined })}
        />
        {answer()}
      </div>
      {isSaving && (
        <Suspense>
          <SaveDialog
            script={typed}
            onName={(file) => edit({ file })}
            onClose={() => setIsSaving(false)}
          />
        </Suspense>
      )}
    </div>
  );
}
