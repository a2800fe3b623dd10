import { Button, Textarea } from "@mantine/core";
import { ArrowUpDown } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { RoleTile } from "../entity/EntityLink";
import { kindAndPlace, titleOf } from "../entity/labels";
import type { Guarded } from "../entity/viewpoint";
import { FormDialog } from "../ui/FormDialog";
import classes from "./merging.module.css";
import { OtherChoice } from "./OtherChoice";
import { type Pair, type Side, swapped } from "./twins";
import { useMerge } from "./useMerge";

/** It takes either both of the two, or one `asset` for which the other is chosen here. */
type Props = { pair?: Pair; asset?: Side & Guarded; onClose: () => void };

export default function MergeDialog({ pair: given, asset, onClose }: Props) {
  const { t } = useTranslation("merging");
  const [pair, setPair] = useState(given);
  const [reason, setReason] = useState("");
  const { merge, busy, isTrying, count, problem } = useMerge(pair, onClose);

  return (
    <FormDialog
      title={t("title")}
      action={t("action")}
      danger
      size={560}
      busy={busy}
      disabled={count === undefined}
      problem={problem}
      summary={
        <p className={classes.outcome} role="status">
          {isTrying && t("trying")}
          {count !== undefined && (
            <>
              {t("takes", { count })} <strong>{t("final")}</strong>
            </>
          )}
        </p>
      }
      onSubmit={() => merge(reason.trim())}
      onClose={onClose}
    >
      {asset && <OtherChoice asset={asset} pair={pair} onChoose={(it) => busy || setPair(it)} />}
      {pair && (
        <>
          <div className={classes.sides}>
            <SideCard entity={pair.duplicate} part="duplicate" />
            <Button
              variant="default"
              leftSection={<ArrowUpDown />}
              disabled={busy}
              onClick={() => setPair(swapped(pair))}
            >
              {t("swap")}
            </Button>
            <SideCard entity={pair.original} part="original" />
          </div>
          <Textarea
            label={t("reason")}
            autosize
            value={reason}
            onChange={(event) => setReason(event.target.value)}
          />
        </>
      )}
    </FormDialog>
  );
}

function SideCard({ entity, part }: { entity: Side; part: keyof Pair }) {
  const { t } = useTranslation("merging");
  const { t: common } = useTranslation();
  return (
    <section className={classes.side} data-part={part} aria-label={t(`${part}.label`)}>
      <p>
        <strong>{t(`${part}.label`)}</strong> {t(`${part}.fate`)}
      </p>
      <RoleTile of={entity.role} size={32} />
      <div>
        <strong>{titleOf(entity)}</strong>
        <small>{kindAndPlace(entity, common)}</small>
        {entity.qualifiedName !== entity.name && <code>{entity.qualifiedName}</code>}
      </div>
    </section>
  );
}
