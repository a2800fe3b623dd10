import { Link } from "@tanstack/react-router";
import { CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { EntityDescriptionFragment } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { Markdown } from "../ui/Markdown";
import classes from "./entity.module.css";
import { descriptionIn, titleOf } from "./labels";
import { Masked } from "./Masked";
import { masksDescription } from "./masks";

type Props = { entity: EntityDescriptionFragment; inline?: boolean; fallback?: ReactNode };

/** An entity's own description, or else the one that it borrows, marked as such. */
export function Description({ entity, inline, fallback }: Props) {
  const { t } = useTranslation();
  const own = descriptionIn(entity, useLanguage());
  if (masksDescription(entity)) return <Masked />;
  if (own) return <Markdown text={own} inline={inline} />;
  if (!entity.inheritedDescription) return fallback;
  const { text, from } = entity.inheritedDescription;
  return (
    <>
      <Markdown text={text} inline={inline} />
      <Link to="/asset/$id" params={{ id: from.id }} className={classes.borrowed}>
        <CornerDownRight size={12} />
        {t("entity.borrowedFrom", { name: titleOf(from) })}
      </Link>
    </>
  );
}
