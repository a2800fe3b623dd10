import { Link } from "@tanstack/react-router";
import { Ban } from "lucide-react";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { graphql } from "../gql";
import type { TagStepFragment } from "../gql/graphql";
import { AddButton } from "../ui/AddButton";
import { DeletedChip } from "./Chips";
import { EntityLink } from "./EntityLink";
import { BlockDocument, UnblockDocument } from "./edit/blocking";
import { useChange } from "./edit/useChange";
import { kindLabel, titleOf } from "./labels";
import classes from "./TagCard.module.css";
import { type Hop, hopsOf } from "./tagHops";

graphql(`
  fragment TagStep on PathStep { entity { ...EntityTitle } link { typeName } }
`);

type Props = { name: string; path: TagStepFragment[]; isBlocking: boolean; onBlock: () => void };

/** The way from the entity that was tagged to the one that holds the tag. */
export function TagPath({ name, path, isBlocking, onBlock }: Props) {
  const { t } = useTranslation();
  const { run } = useChange();

  function block({ entity, arrival: link }: Hop) {
    const source = path[0]?.entity;
    if (!link || !source) return;
    const tag = { source: { id: source.id }, type: name };
    const words = { name, step: titleOf(entity) };
    onBlock();
    run((dryRun) => send(BlockDocument, { link, tag, dryRun }), {
      done: t("tags.blocked", words),
      undo: () => send(UnblockDocument, { link, tag, dryRun: false }),
      confirm: {
        title: t("tags.blockAsk", words),
        text: t("tags.blockHint"),
        action: t("tags.block"),
        effect: ({ outcome }) => outcome.effect,
      },
    });
  }

  return (
    <ol className={classes.path}>
      {hopsOf(path).map((hop) => {
        const { entity, job, arrival } = hop;
        const kind = kindLabel(entity, t);
        return (
          <li key={entity.id}>
            <div>
              <EntityLink entity={entity} /> <DeletedChip status={entity.status} />
              <p>
                {job ? (
                  <Link to="/asset/$id" params={{ id: job.id }}>
                    {t("tags.throughJob", { name: job.name })}
                  </Link>
                ) : (
                  t(arrival ? "tags.passedOn" : "tags.source", { kind })
                )}
              </p>
            </div>
            {isBlocking && arrival && (
              <AddButton
                icon={Ban}
                text={t("tags.block")}
                label={t("tags.blockBefore", { step: titleOf(entity) })}
                onClick={() => block(hop)}
              />
            )}
          </li>
        );
      })}
    </ol>
  );
}
