import { useTranslation } from "react-i18next";
import { Fact } from "../../ui/Facts";
import { useAsset } from "../assetQuery";
import { SuggestedTags, useSuggestionsWithin } from "../SuggestedTags";

export function SuggestedTagsFact() {
  const { t } = useTranslation();
  const { id } = useAsset();
  const suggestions = useSuggestionsWithin(id);
  if (!suggestions.some(({ entity }) => entity.id === id)) return null;
  return (
    <Fact label={t("asset.suggestedTags")}>
      <SuggestedTags columnId={id} among={suggestions} />
    </Fact>
  );
}
