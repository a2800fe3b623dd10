import { Button } from "@mantine/core";
import { Link, useNavigate } from "@tanstack/react-router";
import { Ban, Pencil, RotateCw, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { useChange } from "../entity/edit/useChange";
import { graphql } from "../gql";
import { RunDocument, type Source } from "./documents";
import { isOpen } from "./runs/usePolling";

const CancelDocument = graphql(`
  mutation CancelSourceRun($id: ID!) { sourceCancel(id: $id) { userErrors { ...Mistake } } }
`);

const DeleteDocument = graphql(`
  mutation DeleteSource($id: ID!) { sourceDelete(id: $id) { userErrors { ...Mistake } } }
`);

export function SourceActions({ source, onRun }: { source: Source; onRun: () => void }) {
  const { t } = useTranslation("sources");
  const navigate = useNavigate();
  const running = useChange();
  const deleting = useChange();
  const { id, name, system } = source;
  const hasOpenRun = source.runs.some(isOpen);

  async function startOrCancel() {
    if (running.busy) return;
    if (hasOpenRun) await running.run(() => send(CancelDocument, { id }));
    else if (await running.run(() => send(RunDocument, { id }))) onRun();
  }

  function remove() {
    const question = { title: t("deletion.title", { name }), text: t("deletion.text") };
    deleting.run(
      async () => {
        await send(DeleteDocument, { id });
        // Before the page is read again and finds no source.
        await navigate({ to: "/sources", replace: true });
      },
      {
        done: t("deletion.done", { name }),
        confirm: { ...question, action: t("actions.delete"), danger: true },
      },
    );
  }

  return (
    <>
      {system && (
        <Button
          renderRoot={(props) => (
            <Link {...props} to="/" search={{ by: "system", at: [system.id] }} />
          )}
        >
          {t("toMap")}
        </Button>
      )}
      <Button
        variant="default"
        leftSection={hasOpenRun ? <Ban /> : <RotateCw />}
        onClick={startOrCancel}
      >
        {t(hasOpenRun ? "run.cancel" : "run.now")}
      </Button>
      <Button
        variant="default"
        leftSection={<Pencil />}
        renderRoot={(props) => (
          <Link {...props} to="/sources/$id" params={{ id }} search={{ form: "edit" }} />
        )}
      >
        {t("actions.edit")}
      </Button>
      <Button variant="default" leftSection={<Trash2 />} onClick={remove}>
        {t("actions.delete")}
      </Button>
    </>
  );
}
