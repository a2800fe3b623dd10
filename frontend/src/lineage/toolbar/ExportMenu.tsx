import { Button, Menu } from "@mantine/core";
import { Download, FileImage, Spline } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAsset } from "../../asset/assetQuery";
import { describeError } from "../../ui/describeError";
import { saveFile } from "../../ui/saveFile";
import { toastError } from "../../ui/toast";
import { useInteraction } from "../interaction";
import { toPng } from "../picture/png";
import { drawPicture } from "../picture/svg";
import { themeColour } from "../picture/themeColour";
import type { Drawing } from "../useDrawing";

export function ExportMenu({ drawing }: { drawing: Drawing | undefined }) {
  const { t } = useTranslation();
  const { name } = useAsset();
  const { selected, lit, tags } = useInteraction();

  async function save(format: "png" | "svg") {
    if (!drawing) return;
    try {
      const painter = { selected, lit, tags, colour: themeColour(), t };
      const picture = drawPicture(drawing, drawing.layout, painter);
      const content =
        format === "png"
          ? await toPng(picture)
          : new Blob([picture.svg], { type: "image/svg+xml" });
      saveFile(`${t("lineage.export.file", { name })}.${format}`, content);
    } catch (error) {
      toastError(t("lineage.export.failed"), describeError(error, t));
    }
  }

  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" leftSection={<Download />} disabled={!drawing?.cards.length}>
          {t("lineage.export.action")}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<FileImage />} onClick={() => save("png")}>
          {t("lineage.export.png")}
        </Menu.Item>
        <Menu.Item leftSection={<Spline />} onClick={() => save("svg")}>
          {t("lineage.export.svg")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
