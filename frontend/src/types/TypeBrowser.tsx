import { useParams } from "@tanstack/react-router";
import { UserPen } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Browser } from "../browse/Browser";
import type { TreeItem } from "../browse/OutlineTree";
import { CATEGORY_ICONS, typeItem } from "./categories";
import { DefineMenu } from "./DefineMenu";
import { CATEGORIES } from "./params";
import { useTypes } from "./useTypes";

/** No type's name starts so. */
const HEADING = "$";
const OWN = `${HEADING}own`;

export function TypeBrowser() {
  const { t } = useTranslation();
  const { name } = useParams({ strict: false });
  const { types, error } = useTypes();
  const items = useMemo((): TreeItem[] | undefined => {
    if (!types) return undefined;
    const listed = types
      .filter(({ category }) => category !== "CLASSIFICATION")
      .sort((one, other) => Number(!one.entityCount) - Number(!other.entityCount));
    const own = listed.filter(({ isBuiltIn }) => !isBuiltIn);
    const heading = { id: OWN, label: t("types.own"), icon: UserPen, startsOpen: true };
    return [
      ...(own.length > 0 ? [heading] : []),
      ...own.map((type) => ({ ...typeItem(type), id: `${OWN} ${type.name}`, parentId: OWN })),
      ...CATEGORIES.map((category) => ({
        id: HEADING + category,
        label: t(`types.categories.${category}.plural`),
        icon: CATEGORY_ICONS[category],
        startsOpen: category === "ENTITY",
      })),
      ...listed.map((type) => ({
        ...typeItem(type),
        parentId: type.superTypes[0]?.name ?? HEADING + type.category,
        startsOpen: type.name === "Referenceable" || type.name === "Asset",
      })),
    ];
  }, [types, t]);
  return (
    <Browser
      label={t("types.title")}
      counted={t("types.inUse")}
      items={items}
      failed={Boolean(error)}
      currentId={name}
      action={<DefineMenu compact />}
    />
  );
}
