import { Anchor, FileButton } from "@mantine/core";
import { FileUp } from "lucide-react";
import { type ComponentProps, type DragEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "../ui/describeError";
import { InlineError } from "../ui/States";
import { artifactsInArchive, dbtProjectsAmong, isDbtProject } from "./dbt";
import {
  DBT_ARCHIVE,
  FEED_EXTENSIONS,
  guessEncoding,
  SCRIPT_EXTENSIONS,
  SHEET_EXTENSIONS,
} from "./files";
import { dropped, type Found, found, isSingleFile, pack, scriptsAmong } from "./gather";
import classes from "./imports.module.css";

/** React's types lack this attribute, though every browser has it. */
const FOLDER_INPUT = { webkitdirectory: "" } as ComponentProps<"input">;

type Props = { sheetsOnly: boolean; onFile: (file: File, encoding: string | undefined) => void };

export function DropZone({ sheetsOnly, onFile }: Props) {
  const { t } = useTranslation("imports");
  const { t: common } = useTranslation();
  const [isOver, setIsOver] = useState(false);
  const [problem, setProblem] = useState<string>();

  function hover(event: DragEvent) {
    event.preventDefault();
    setIsOver(event.type === "dragover");
  }

  async function take(chosen: Found[] | Promise<Found[]>) {
    try {
      const all = await chosen;
      const [first] = all;
      if (first && sheetsOnly) return onFile(first.file, await guessEncoding(first.file));
      const single = isSingleFile(all) ? first?.file : undefined;
      const [artifacts, ...otherProjects] = await dbtProjectsAmong(
        single ? await artifactsInArchive(single) : all,
      );
      if (otherProjects.length > 0) return setProblem(t("manyProjects"));
      if (artifacts) return onFile(await pack(artifacts, DBT_ARCHIVE), undefined);
      if (single) return onFile(single, await guessEncoding(single));
      if (isDbtProject(all)) return setProblem(t("noManifest"));
      const scripts = scriptsAmong(all);
      if (scripts.length === 0) return setProblem(t("noScripts"));
      const encodings = await Promise.all(scripts.map(({ file }) => guessEncoding(file)));
      onFile(await pack(scripts), encodings.find(Boolean));
    } catch (error) {
      setProblem(describeError(error, common));
    }
  }

  return (
    <>
      {problem && <InlineError>{problem}</InlineError>}
      <label
        className={classes.dropZone}
        data-over={isOver || undefined}
        onDragOver={hover}
        onDragLeave={hover}
        onDrop={(event) => {
          hover(event);
          take(dropped(event.dataTransfer));
        }}
      >
        <span className={classes.emblem}>
          <FileUp size={24} />
        </span>
        <strong>{t("drop")}</strong>
        <span>{t(sheetsOnly ? "dropSheet" : "dropAny")}</span>
        <span className={classes.chooseButton}>{t("choose")}</span>
        <input
          type="file"
          aria-label={t("choose")}
          multiple={!sheetsOnly}
          accept={[
            ...SHEET_EXTENSIONS,
            ...(sheetsOnly ? [] : [".zip", ".gz", ...SCRIPT_EXTENSIONS, ...FEED_EXTENSIONS]),
          ].join()}
          onChange={({ currentTarget: { files } }) => files?.length && take([...files].map(found))}
        />
      </label>
      {!sheetsOnly && (
        <FileButton multiple inputProps={FOLDER_INPUT} onChange={(files) => take(files.map(found))}>
          {(props) => (
            <Anchor component="button" size="sm" mx="auto" {...props}>
              {t("chooseFolder")}
            </Anchor>
          )}
        </FileButton>
      )}
    </>
  );
}
