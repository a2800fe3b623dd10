import { Link } from "@tanstack/react-router";
import { BookOpen, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { graphql } from "../gql";
import type { EntityChipsFragment, Status } from "../gql/graphql";
import classes from "./entity.module.css";

graphql(`
  fragment EntityChips on Entity {
    terms { id name displayName(language: $language) }
    classifications { typeName direct validNow }
  }
`);

export function TermChips({ terms }: Pick<EntityChipsFragment, "terms">) {
  return terms.map(({ id, name, displayName }) => (
    <Link
      key={id}
      to="/glossary/$id"
      params={{ id }}
      className={classes.term}
      title={displayName || name}
    >
      <BookOpen size={12} />
      <span>{displayName || name}</span>
    </Link>
  ));
}

export function DeletedChip({ status }: { status: Status }) {
  const { t } = useTranslation();
  if (status !== "DELETED") return null;
  return (
    <span className={classes.deleted}>
      <Trash2 size={12} />
      {t("entity.deleted")}
    </span>
  );
}
