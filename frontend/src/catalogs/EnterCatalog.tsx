import { useTranslation } from "react-i18next";
import { prefixOf } from "../address/catalogPrefix";
import { CatalogPicker } from "./CatalogPicker";

type Props = { autoFocus?: boolean; exclude?: string[] };

export default function EnterCatalog(props: Props) {
  const { t } = useTranslation("access");
  return (
    <CatalogPicker
      {...props}
      label={t("catalogs.find")}
      placeholder={t("catalogs.find")}
      hideLabel
      inline
      onPick={(name) => location.assign(`${prefixOf(name)}/`)}
    />
  );
}
