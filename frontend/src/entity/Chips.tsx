import { Link } from "@tanstack/react-router";
import { BookOpen, Tag, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { graphql } from "../gql";
import type { EntityChipsFragment, Status } from "../gql/graphql";
import classes from "./entity.module.css";

graphql(`
  fragment EntityChips on Entity {
    terms { id name }
    classifications { typeName }
  }
`);

export function TermChips({ terms }: Pick<EntityChipsFragment, "terms">) {
  return terms.map(({ id, name }) => (
    <Link key={id} to="/asset/$id" params={{ id }} className={classes.term}>
      <BookOpen size={12} />
      <span>{name}</span>
    </Link>
  ));
}

export function TagChips({ tags }: { tags: EntityChipsFragment["classifications"] }) {
  const { t } = useTranslation();
  return [...new Set(tags.map((tag) => tag.typeName))].map((name) => (
    <Link
      key={name}
      to="/"
      search={{ tag: [name] }}
      className={classes.tag}
      title={t("entity.findTagged", { name })}
    >
      <Tag size={12} />
      <span>{name}</span>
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
