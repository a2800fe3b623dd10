import { FileUp } from "lucide-react";
import { type DragEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { EXTENSIONS, isArchive } from "./files";
import classes from "./imports.module.css";

type Props = { sheetsOnly: boolean; onFile: (file: File) => void };

export function DropZone({ sheetsOnly, onFile }: Props) {
  const { t } = useTranslation();
  const [isOver, setIsOver] = useState(false);

  function hover(event: DragEvent) {
    event.preventDefault();
    setIsOver(event.type === "dragover");
  }

  return (
    <label
      className={classes.dropZone}
      data-over={isOver || undefined}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={(event) => {
        hover(event);
        const [file] = event.dataTransfer.files;
        if (file) onFile(file);
      }}
    >
      <span className={classes.emblem}>
        <FileUp size={24} />
      </span>
      <strong>{t("imports.drop")}</strong>
      <span>{t(sheetsOnly ? "imports.dropSheet" : "imports.dropAny")}</span>
      <span className={classes.chooseButton}>{t("imports.choose")}</span>
      <input
        type="file"
        aria-label={t("imports.choose")}
        accept={EXTENSIONS.filter((it) => !(sheetsOnly && isArchive(it))).join()}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
        }}
      />
    </label>
  );
}
