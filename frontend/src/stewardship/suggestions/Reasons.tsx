import { useTranslation } from "react-i18next";
import type { SuggestionFragment } from "../../gql/graphql";

export function Reasons({ suggestion: { pattern, values } }: { suggestion: SuggestionFragment }) {
  const { t } = useTranslation("stewardship");
  return (
    <div>
      {values && <p>{t(`suggestions.byValues.${values}`)}</p>}
      {pattern && <p>{t("suggestions.byPattern", { pattern })}</p>}
    </div>
  );
}
