import { useTranslation } from "react-i18next";
import { DeletedChip } from "../entity/Chips";
import { EntityLink } from "../entity/EntityLink";
import { useAsset } from "./assetQuery";
import classes from "./Governance.module.css";

/** Why the asset is in its state, and what to use in its place. */
export function LifecycleNote() {
  const { t } = useTranslation();
  const { lifecycle } = useAsset();
  if (!lifecycle?.note && !lifecycle?.successor) return null;
  const { state, note, successor } = lifecycle;
  return (
    <p className={classes.note} data-state={state} role="note">
      <strong>{t(`lifecycle.${state}`)}</strong>
      {note && <span>{note}</span>}
      {successor && (
        <span className={classes.successor}>
          {t("lifecycle.successor")} <EntityLink entity={successor} />
          <DeletedChip status={successor.status} />
        </span>
      )}
    </p>
  );
}
