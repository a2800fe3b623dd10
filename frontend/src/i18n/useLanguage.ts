import { useTranslation } from "react-i18next";

/** The chosen language's tag. Queries take it as `$language`, so they run again when it changes. */
export const useLanguage = () => useTranslation().i18n.language;
