import { useTranslation } from "react-i18next";
import type { SuggestionFragment } from "../../gql/graphql";

export function Reasons({
  suggestion: { pattern, looksLike },
}: {
  suggestion: SuggestionFragment;
}) {
  const { t } = useTranslation("stewardship");
  return (
    <div>
      {looksLike && <p>{t(`suggestions.byValues.${looksLike}`)}</p>}
      {pattern && <p>{t("suggestions.byPattern", { pattern })}</p>}
    </div>
  );
}
