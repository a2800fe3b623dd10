import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { RestoreDocument } from "../entity/edit/mutations";
import { useChange } from "../entity/edit/useChange";
import { graphql } from "../gql";
import { useAsset } from "./assetQuery";

const DeleteDocument = graphql(`
  mutation DeleteAsset($id: ID!) {
    entityDelete(entity: { id: $id }) { count userErrors { ...Mistake } }
  }
`);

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
      run(() => send(DeleteDocument, { id }), {
        done: t("asset.deletion.done", { name }),
        undo: () => send(RestoreDocument, { id }),
        confirm: {
          title: t("asset.deletion.ask", { name }),
          text: warnings.filter(Boolean).join(" "),
          action: t("actions.delete"),
          danger: true,
        },
      }),
    restore: () =>
      run(() => send(RestoreDocument, { id }), {
        done: t("asset.restored", { name }),
        undo: () => send(DeleteDocument, { id }),
      }),
  };
}
