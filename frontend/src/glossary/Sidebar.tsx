import { ActionIcon, Button, Menu } from "@mantine/core";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { BookOpen, Download, Folder, Library, Plus, Upload } from "lucide-react";
import { Fragment, lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { FORMATS, useExport } from "../imports/useExport";
import { useAbilities } from "../session/useAbilities";
import { FilterInput } from "../ui/FilterInput";
import { useCommand } from "./commands";
import { trailOf, useEntry } from "./entryQuery";
import { type Entry, namesOf } from "./names";
import { GlossaryTree } from "./tree/GlossaryTree";
import { Matches } from "./tree/Matches";
import classes from "./tree/tree.module.css";
import { useGlossaries } from "./useGlossaries";

const ImportDialog = lazy(() => import("../imports/ImportDialog"));

export function Sidebar() {
  const { t } = useTranslation();
  const { canManageGlossary, canExport } = useAbilities();
  const navigate = useNavigate();
  const { q } = useSearch({ from: "/shell/glossary" });
  const id = useParams({ strict: false, select: (params) => params.id });
  const [{ data }] = useEntry(id);
  const entry = data?.entity?.id === id ? data?.entity : undefined;
  const trail = entry ? trailOf(entry) : [];
  const { items } = useGlossaries();
  const glossaries = items ?? [];
  const terms = glossaries.reduce((sum, it) => sum + it.terms.totalCount, 0);
  const only = glossaries.length === 1 ? glossaries[0]?.entity : undefined;
  const folder = entry?.role === "TERM" ? trail.at(-1) : entry;
  const [isImporting, setIsImporting] = useState(false);

  return (
    <>
      <div className={classes.tools}>
        <FilterInput
          label={t("glossary.filter")}
          value={q}
          onChange={(text) =>
            navigate({
              to: ".",
              search: (it) => ({ ...it, q: text }),
              replace: true,
              resetScroll: false,
            })
          }
        />
        {canManageGlossary && <NewMenu into={folder ?? only} />}
      </div>
      <p className={classes.caption}>
        <span>{t("glossary.all")}</span>
        {items && t("glossary.termCount", { count: terms })}
      </p>
      {q && <Matches text={q} selectedId={id} />}
      <GlossaryTree hidden={q !== undefined} selectedId={id} trail={trail.map((it) => it.id)} />
      {canManageGlossary && terms > 0 && <p className={classes.hint}>{t("glossary.moveHint")}</p>}
      <div className={classes.sheets}>
        {canManageGlossary && (
          <Button variant="default" leftSection={<Upload />} onClick={() => setIsImporting(true)}>
            {t("imports.title")}
          </Button>
        )}
        {canExport && glossaries.length > 0 && (
          <ExportMenu glossaries={glossaries.map((it) => it.entity)} />
        )}
      </div>
      {isImporting && (
        <Suspense>
          <ImportDialog onClose={() => setIsImporting(false)} />
        </Suspense>
      )}
    </>
  );
}

function NewMenu({ into }: { into: Entry | undefined }) {
  const { t } = useTranslation();
  const command = useCommand();
  return (
    <Menu width={220}>
      <Menu.Target>
        <ActionIcon variant="default" aria-label={t("glossary.new")}>
          <Plus />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {into && (
          <>
            <Menu.Item
              leftSection={<BookOpen />}
              onClick={() => command({ kind: "newTerm", into })}
            >
              {t("glossary.newTerm")}
            </Menu.Item>
            <Menu.Item
              leftSection={<Folder />}
              onClick={() => command({ kind: "newCategory", into })}
            >
              {t("glossary.newCategory")}
            </Menu.Item>
          </>
        )}
        <Menu.Item leftSection={<Library />} onClick={() => command({ kind: "newGlossary" })}>
          {t("glossary.newGlossary")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function ExportMenu({ glossaries }: { glossaries: Entry[] }) {
  const { t } = useTranslation();
  const { download, busy } = useExport();
  return (
    <Menu position="top-end" width={240}>
      <Menu.Target>
        <Button variant="default" loading={busy} leftSection={<Download />}>
          {t("glossary.export")}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="60vh" style={{ overflowY: "auto" }}>
        {glossaries.map((glossary) => (
          <Fragment key={glossary.id}>
            <Menu.Label>{namesOf(glossary).title}</Menu.Label>
            {FORMATS.map((format) => (
              <Menu.Item key={format} onClick={() => download(glossary.id, format)}>
                {t(`imports.export.${format}`)}
              </Menu.Item>
            ))}
          </Fragment>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
