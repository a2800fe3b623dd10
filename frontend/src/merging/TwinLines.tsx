import { useTranslation } from "react-i18next";
import { EntityLink } from "../entity/EntityLink";
import { placeOf } from "../entity/labels";
import { MergeButton } from "./MergeButton";
import classes from "./merging.module.css";
import { otherOf, useTwinsOf } from "./twins";

export default function TwinLines({ id }: { id: string }) {
  const { t } = useTranslation("merging");
  return useTwinsOf(id).map((twins) => {
    const other = otherOf(twins, id);
    const place = placeOf(other);
    return (
      <p key={other.id} className={classes.line} role="note">
        {t("maybeSame")} <EntityLink entity={other} />
        {place && <span>{t("inPlace", { place })}</span>}
        <MergeButton twins={twins} quiet />
      </p>
    );
  });
}
