import { Pencil, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useChange } from "../entity/edit/useChange";
import { RowAction } from "../ui/Rows";

export function EditAction({ name, onClick }: { name: string; onClick: () => void }) {
  const { t } = useTranslation();
  return <RowAction icon={Pencil} label={t("actions.editNamed", { name })} onClick={onClick} />;
}

type DeleteProps = { name: string; consequence: string; write: () => Promise<unknown> };

export function DeleteAction({ name, consequence, write }: DeleteProps) {
  const { t } = useTranslation("admin");
  const { run } = useChange();
  const remove = () =>
    run(write, {
      done: t("change.deleted", { name }),
      confirm: {
        title: t("change.askToDelete", { name }),
        text: consequence,
        action: t("actions.delete"),
        danger: true,
      },
    });
  return <RowAction icon={Trash2} label={t("actions.deleteNamed", { name })} onClick={remove} />;
}
