import { CloseButton } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { CornerDownRight, Tag as TagIcon } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { PopoverButton } from "../ui/PopoverButton";
import { Loading } from "../ui/States";
import { LazyTagDialog } from "./edit/LazyTagDialog";
import classes from "./entity.module.css";
import type { OwnTag } from "./TagCard";
import { distinctTags, type Tag } from "./tags";

const TagCard = lazy(() => import("./TagCard"));

type Props = {
  tags: Tag[];
  /** With the id of the entity that holds them, a click says why, and offers to change it. */
  holderId?: string;
};

export function TagChips({ tags, holderId }: Props) {
  return distinctTags(tags).map((tag) => (
    <TagChip key={tag.typeName} tag={tag} holderId={holderId} />
  ));
}

function TagChip({ tag, holderId }: { tag: Tag; holderId: string | undefined }) {
  const { t } = useTranslation();
  const [edited, setEdited] = useState<OwnTag>();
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
  if (!holderId) {
    const title = t("entity.findTagged", { name });
    return <Link to="/search" search={{ tag: [name] }} title={title} {...chip} />;
  }
  return (
    <>
      <PopoverButton
        button={<button type="button" title={t("tags.why", { name })} {...chip} />}
        position="bottom"
        width={400}
        padded={false}
        withArrow
      >
        {(close) => (
          <>
            <div className={classes.cardHeading}>
              <h2>{t("tags.why", { name })}</h2>
              <CloseButton aria-label={t("actions.close")} onClick={close} />
            </div>
            <Suspense fallback={<Loading />}>
              <TagCard id={holderId} name={name} onEdit={setEdited} onClose={close} />
            </Suspense>
          </>
        )}
      </PopoverButton>
      {edited && (
        <LazyTagDialog
          targets={{ entities: [{ id: holderId }] }}
          existing={edited}
          onClose={() => setEdited(undefined)}
        />
      )}
    </>
  );
}
