import { Anchor } from "@mantine/core";
import { CornerDownRight, type LucideIcon, Minus, Pencil, Plus, Tag } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { EntityLink } from "../entity/EntityLink";
import chips from "../entity/entity.module.css";
import { graphql } from "../gql";
import type { ChangeDetailFragment, ChangeKind } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import { Muted } from "../ui/Facts";
import classes from "./history.module.css";
import { type Sentence, sentencesOf } from "./sentences";
import { ValueDiff } from "./ValueDiff";

const OTHERS_SHOWN = 6;

graphql(`
  fragment ChangeDetail on ChangeDetail { kind name oldValue newValue other { ...EntityTitle } }
`);

function iconOf(kind: ChangeKind): LucideIcon {
  if (/(ADDED|CREATED|GAINED|RESTORED|_ASSIGNED)$/.test(kind)) return Plus;
  return /(REMOVED|DELETED|LOST|PURGED|UNASSIGNED)$/.test(kind) ? Minus : Pencil;
}

type Props = { details: ChangeDetailFragment[]; detailCount: number; ownerId?: string };

/** What is different about one entity. `ownerId` is that entity, which its columns need not name. */
export function Details({ details, detailCount, ownerId }: Props) {
  const { t } = useTranslation();
  const sentences = sentencesOf(details, { t, language: useFormat().language });
  const hidden = detailCount - details.length;
  return (
    <div className={classes.details}>
      {[...sentences.entries()].map(([position, sentence]) => (
        <Line key={position} sentence={sentence} ownerId={ownerId} />
      ))}
      {hidden > 0 && <Muted>{t("paging.others", { count: hidden })}</Muted>}
    </div>
  );
}

function Line({ sentence, ownerId }: { sentence: Sentence; ownerId: string | undefined }) {
  const { t } = useTranslation();
  const [isWhole, setIsWhole] = useState(false);
  const { kind, text, others = [], tag, values } = sentence;
  const Icon = iconOf(kind);
  const spread = kind === "TAG_GAINED" || kind === "TAG_LOST";
  const shown = isWhole ? others : others.slice(0, OTHERS_SHOWN);
  return (
    <div className={classes.line}>
      <Icon size={14} />
      <div className={classes.sentence}>
        {text}
        {tag && (
          <span className={chips.tag} data-propagated={spread || undefined}>
            {spread ? <CornerDownRight size={12} /> : <Tag size={12} />}
            <span>{tag}</span>
          </span>
        )}
        {shown.map((other) => (
          <EntityLink
            key={other.id}
            entity={other.parent?.id === ownerId ? { ...other, parent: null } : other}
          />
        ))}
        {shown.length < others.length && (
          <Anchor component="button" size="sm" onClick={() => setIsWhole(true)}>
            {t("paging.others", { count: others.length - shown.length })}
          </Anchor>
        )}
      </div>
      {values && (
        <div className={classes.values}>
          <ValueDiff {...values} />
        </div>
      )}
    </div>
  );
}
