import { Button, Menu } from "@mantine/core";
import { ChevronDown, Unlink } from "lucide-react";
import { useTranslation } from "react-i18next";
import { deleteEntity, restoreEntity } from "../../entity/edit/deletion";
import { useChange } from "../../entity/edit/useChange";
import { titleOf } from "../../entity/labels";
import { useAbilities } from "../../session/useAbilities";
import { HAND_MADE_TYPE, relink } from "./edits";
import { ENDS, type Job, liveEnds, type StepLink } from "./steps";

/** An edge is two links of a job, and other edges may share either: so the reader chooses. */
export function RemoveStep({ job, links }: { job: Job; links: StepLink[] }) {
  const { t } = useTranslation();
  const { run, busy } = useChange();
  const { canDelete } = useAbilities();
  const done = t("lineage.remove.done");
  const look = { variant: "default", loading: busy, leftSection: <Unlink /> };

  const isOnlyThis = ENDS.every((end) => liveEnds(job, end).length <= 1);
  if (canDelete && job.typeName === HAND_MADE_TYPE && isOnlyThis && links.length === ENDS.length) {
    const remove = () =>
      run(() => deleteEntity(job.id), { done, undo: () => restoreEntity(job.id) });
    return (
      <div>
        <Button {...look} onClick={remove}>
          {t("lineage.remove.action")}
        </Button>
      </div>
    );
  }

  function unlink({ end, node }: StepLink) {
    const step = { jobId: job.id, [end]: node.id };
    const count = liveEnds(job, end === "inputs" ? "outputs" : "inputs").length;
    const question = {
      title: t(`lineage.remove.${end}`, { name: titleOf(node) }),
      text: t("lineage.remove.reach", { count, job: job.name }),
      action: t("actions.remove"),
      danger: true,
    };
    const undo = () => relink(step, "ADD");
    run(() => relink(step, "REMOVE"), { done, undo, confirm: count > 1 ? question : undefined });
  }

  return (
    <div>
      <Menu position="top-start" width={330}>
        <Menu.Target>
          <Button {...look} rightSection={<ChevronDown />}>
            {t("lineage.remove.action")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {links.map((it) => (
            <Menu.Item key={it.end} style={{ overflowWrap: "anywhere" }} onClick={() => unlink(it)}>
              {t(`lineage.remove.${it.end}`, { name: titleOf(it.node) })}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </div>
  );
}
