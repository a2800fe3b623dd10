import { Button } from "@mantine/core";
import { Ban, Undo2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { send } from "../../api/send";
import { BlockDocument, UnblockDocument } from "../../entity/edit/blocking";
import { useChange } from "../../entity/edit/useChange";
import { titleOf } from "../../entity/labels";
import { TagChips } from "../../entity/TagChips";
import { graphql } from "../../gql";
import type { EntityTitleFragment } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { describeError } from "../../ui/describeError";
import { Muted } from "../../ui/Facts";
import { InlineError } from "../../ui/States";
import { fullName, type GraphNode } from "../graph/graph";
import { Section } from "./Panel";
import classes from "./panels.module.css";
import type { StepLink } from "./steps";

const SentTagsDocument = graphql(`
  query SentTags($id: ID!, $language: String, $asOf: DateTime) {
    entity(id: $id, asOf: $asOf) {
      id
      classifications { typeName propagate reasons(first: 100) { nodes { source { ...EntityTitle } } } }
    }
  }
`);

/** One source's tag, and the link that stops it, if any does. */
type Passage = { typeName: string; source: EntityTitleFragment; stoppedAt?: StepLink };

type Props = {
  jobId: string;
  from: GraphNode;
  to: GraphNode;
  links: StepLink[];
  asOf: string | undefined;
  canChange: boolean;
};

export function StepTags({ jobId, from, to, links, asOf, canChange }: Props) {
  const { t } = useTranslation();
  const { run } = useChange();
  const variables = { id: from.id, language: useLanguage(), asOf };
  const [{ data, error }] = useQuery({ query: SentTagsDocument, variables });

  const sent = (data?.entity?.classifications ?? []).flatMap(({ typeName, propagate, reasons }) =>
    reasons.nodes.flatMap(({ source }) => (source && propagate ? { typeName, source } : [])),
  );
  const blocked = links.flatMap((it) => it.link.blocked.map((tag) => ({ ...tag, stoppedAt: it })));
  const passages = new Map<string, Passage>(
    [...sent, ...blocked].map((it) => [`${it.source.id} ${it.typeName}`, it]),
  );

  function toggle({ typeName: name, source, stoppedAt }: Passage) {
    // Blocking where the job writes leaves the tag on the job's other outputs.
    const at = stoppedAt ?? links.at(-1);
    if (!at) return;
    const link = { from: { id: jobId }, to: { id: at.node.id }, type: at.link.typeName };
    const tag = { source: { id: source.id }, type: name };
    const block = (dryRun: boolean) => send(BlockDocument, { link, tag, dryRun });
    const unblock = (dryRun: boolean) => send(UnblockDocument, { link, tag, dryRun });
    const intent = stoppedAt ? "unblock" : "block";
    run(stoppedAt ? unblock : block, {
      done: t(`lineage.tags.${intent}.done`, { name }),
      undo: () => (stoppedAt ? block : unblock)(false),
      confirm: {
        title: t(`lineage.tags.${intent}.question`, { name }),
        text: t(`lineage.tags.${intent}.text`, { source: titleOf(source), to: fullName(to) }),
        action: t(`lineage.tags.${intent}.action`),
        effect: ({ outcome }) => outcome.effect,
      },
    });
  }

  return (
    <Section title={t("lineage.tags.title")}>
      {error && <InlineError>{describeError(error, t)}</InlineError>}
      {data && passages.size === 0 && (
        <Muted>{t("lineage.tags.none", { from: from.name, to: to.name })}</Muted>
      )}
      <ul className={classes.crossings}>
        {[...passages].map(([key, passage]) => {
          const { typeName: name, stoppedAt } = passage;
          const source = titleOf(passage.source);
          const intent = stoppedAt ? "unblock" : "block";
          return (
            <li key={key} data-blocked={stoppedAt ? true : undefined}>
              <div>
                <TagChips
                  tags={[{ typeName: name, direct: passage.source.id === from.id, validNow: true }]}
                  holderId={from.id}
                />
                <p>{t(stoppedAt ? "lineage.tags.stopped" : "lineage.tags.passes", { source })}</p>
              </div>
              {canChange && (
                <Button
                  variant="default"
                  leftSection={stoppedAt ? <Undo2 /> : <Ban />}
                  aria-label={t(`lineage.tags.${intent}.label`, { name, source })}
                  onClick={() => toggle(passage)}
                >
                  {t(`lineage.tags.${intent}.action`)}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
