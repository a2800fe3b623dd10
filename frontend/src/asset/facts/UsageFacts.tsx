import { useTranslation } from "react-i18next";
import { useAsOf } from "../../entity/viewpoint";
import { Ago } from "../../ui/Ago";
import { Fact } from "../../ui/Facts";
import { useAsset } from "../assetQuery";

export function UsageFacts() {
  const { t } = useTranslation();
  const { usage } = useAsset();
  if (useAsOf()) return null;
  return (["writtenAt", "readAt"] as const).map(
    (moment) =>
      usage?.[moment] && (
        <Fact key={moment} label={t(`usage.${moment}`)}>
          <Ago time={usage[moment]} />
        </Fact>
      ),
  );
}
