import { Popover } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { CornerDownRight, Tag as TagIcon } from "lucide-react";
import { useTranslation } from "react-i18next";
import classes from "./entity.module.css";
import { TagReasons } from "./TagReasons";
import { distinctTags, type Tag } from "./tags";

type Props = {
  tags: Tag[];
  /** With the id of the entity that holds them, a click on a propagated tag says why. */
  holderId?: string;
};

export function TagChips({ tags, holderId }: Props) {
  return distinctTags(tags).map((tag) => (
    <TagChip key={tag.typeName} tag={tag} holderId={holderId} />
  ));
}

function TagChip({ tag, holderId }: { tag: Tag; holderId: string | undefined }) {
  const { t } = useTranslation();
  const { typeName: name, direct, validNow } = tag;
  const held = direct ? name : t("tags.propagated", { name });
  const label = validNow ? held : t("tags.lapsed", { name: held });
  const Icon = direct ? TagIcon : CornerDownRight;
  const chip = {
    className: classes.tag,
    "aria-label": label,
    "data-propagated": !direct || undefined,
    "data-lapsed": !validNow || undefined,
    children: (
      <>
        <Icon size={12} />
        <span>{name}</span>
      </>
    ),
  };
  if (direct || !holderId) {
    return (
      <Link
        to="/search"
        search={{ tag: [name] }}
        title={t("entity.findTagged", { name })}
        {...chip}
      />
    );
  }
  return (
    <Popover width="min(400px, 92vw)" withArrow trapFocus returnFocus>
      <Popover.Target>
        <button type="button" title={t("tags.why", { name })} {...chip} />
      </Popover.Target>
      <Popover.Dropdown p={0}>
        <TagReasons id={holderId} name={name} />
      </Popover.Dropdown>
    </Popover>
  );
}
