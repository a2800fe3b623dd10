import { TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { BASE_PATH } from "../../address/basePath";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import { graphql } from "../../gql";
import { useViewer } from "../../session/useAbilities";
import { FormDialog } from "../../ui/FormDialog";

const DeleteDocument = graphql(`
  mutation DeleteCatalog($name: String!, $confirmation: String!) {
    catalogDelete(name: $name, confirmation: $confirmation) { userErrors { ...Mistake } }
  }
`);

export function DeleteCatalogDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const { t } = useTranslation("admin");
  const { run, busy, problem } = useChange({ inline: true });
  const [confirmation, setConfirmation] = useState("");
  const isCurrent = useViewer().catalogName === name;

  async function remove() {
    const write = () => send(DeleteDocument, { name, confirmation }, ["Catalog"]);
    if (!(await run(write, { done: t("change.deleted", { name }) }))) return;
    if (isCurrent) location.replace(`${BASE_PATH}/admin/catalogs`);
    else onClose();
  }

  return (
    <FormDialog
      title={t("change.askToDelete", { name })}
      action={t("actions.delete")}
      danger
      disabled={confirmation !== name}
      {...{ busy, problem, onClose }}
      onSubmit={remove}
    >
      <p>{t("catalogs.deleteHint")}</p>
      <TextInput
        data-autofocus
        autoComplete="off"
        label={t("catalogs.typeName", { name })}
        value={confirmation}
        onChange={(event) => setConfirmation(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
