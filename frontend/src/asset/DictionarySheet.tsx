import { useTranslation } from "react-i18next";
import { useAsOf, useEditable } from "../entity/viewpoint";
import { SheetMenu } from "../imports/SheetMenu";
import { useAsset } from "./assetQuery";

/** Takes the data dictionary of a table, or of all tables in a container, to a sheet and back. */
export function DictionarySheet() {
  const { t } = useTranslation();
  const { id, name, qualifiedName, status } = useAsset();
  const editable = useEditable();
  // A sheet is always of the present.
  if (useAsOf() || status === "DELETED") return null;
  const into = editable && qualifiedName ? { name, qualifiedName } : undefined;
  return <SheetMenu id={id} label={t("columns.sheet")} into={into} />;
}
