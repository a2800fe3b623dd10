import { useTranslation } from "react-i18next";
import { deleteEntity, restoreEntity } from "../entity/edit/deletion";
import { useChange } from "../entity/edit/useChange";
import { useAsset } from "./assetQuery";

export function useDeletion() {
  const { t } = useTranslation();
  const { id, name, children, downstreamCount } = useAsset();
  const { run, busy } = useChange();
  const warnings = [
    children.totalCount > 0 && t("asset.deletion.contents", { count: children.totalCount }),
    downstreamCount > 0 && t("asset.deletion.downstream", { count: downstreamCount }),
    t("asset.deletion.restorable"),
  ];
  return {
    busy,
    remove: () =>
      run(() => deleteEntity(id), {
        done: t("change.deleted", { name }),
        undo: () => restoreEntity(id),
        confirm: {
          title: t("change.askToDelete", { name }),
          text: warnings.filter(Boolean).join(" "),
          action: t("actions.delete"),
          danger: true,
        },
      }),
    restore: () =>
      run(() => restoreEntity(id), {
        done: t("asset.restored", { name }),
        undo: () => deleteEntity(id),
      }),
  };
}
