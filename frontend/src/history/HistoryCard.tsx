import { Anchor, Button, SegmentedControl } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { History, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { EntityLink } from "../entity/EntityLink";
import { useAsOf } from "../entity/viewpoint";
import type { HistoryChangeFragment } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import { Card } from "../ui/Card";
import { Muted } from "../ui/Facts";
import { Paged } from "../ui/Paged";
import { EmptyState } from "../ui/States";
import { type RowProps, VirtualList } from "../ui/Virtual";
import { Details } from "./Details";
import classes from "./history.module.css";
import { KINDS_OF, TOPICS, type Topic } from "./params";
import { useHistory } from "./useHistory";
import { justBefore, type Write } from "./writes";

const PARTS_SHOWN = 4;

type Props = {
  id: string;
  topic: Topic | undefined;
  /** Narrows it to the change of this time, until a topic is chosen. */
  at?: string;
  onTopic: (topic: Topic | undefined) => void;
};

/** Who changed what, and why. */
export function HistoryCard({ id, topic = "all", at, onTopic }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const asOf = useAsOf();
  const filter = { kinds: KINDS_OF[topic], since: at, until: at ?? asOf };
  const list = useHistory(id, filter, { first: 100, details: 200, writes: 20 });
  const topics = (
    <SegmentedControl
      aria-label={t("history.topic")}
      data={TOPICS.map((value) => ({ value, label: t(`history.topics.${value}`) }))}
      value={topic}
      onChange={(chosen) => onTopic(chosen === "all" ? undefined : chosen)}
    />
  );
  const narrowed = (time: string) => (
    <>
      <Muted>{t("history.onlyOne", { time: format.time(time) })}</Muted>
      <Button variant="default" ml="auto" onClick={() => onTopic(undefined)}>
        {t("history.showAll")}
      </Button>
    </>
  );
  return (
    <Card header={at ? narrowed(at) : topics}>
      <Paged list={list}>
        {(writes) =>
          writes.length > 0 ? (
            <VirtualList
              className={classes.timeline}
              label={t("history.title")}
              items={writes}
              keyOf={({ cursor }) => cursor}
              rowHeight={96}
            >
              {(write, row) => <Entry key={write.cursor} id={id} write={write} row={row} />}
            </VirtualList>
          ) : (
            <EmptyState icon={SearchX} title={t("history.noMatch")} isFiltered>
              <Button variant="default" onClick={() => onTopic(undefined)}>
                {t("history.showAll")}
              </Button>
            </EmptyState>
          )
        }
      </Paged>
    </Card>
  );
}

type EntryProps = { id: string; write: Write<HistoryChangeFragment>; row: RowProps };

function Entry({ id, write: { time, actor, reason, changes }, row }: EntryProps) {
  const { t } = useTranslation();
  const format = useFormat();
  const [isWhole, setIsWhole] = useState(false);
  const own = changes.find(({ entityId }) => entityId === id);
  const isFirst = own?.kinds.includes("CREATED");
  // The entity's own lines already name the parts that came or went with it.
  const told = own
    ? changes.filter(
        (it) => it === own || !it.kinds.some((kind) => /CREATED|DELETED|RESTORED/.test(kind)),
      )
    : changes;
  const shown = isWhole ? told : told.slice(0, PARTS_SHOWN);
  return (
    <li {...row} className={classes.entry}>
      <div className={classes.byline}>
        <strong>{actor}</strong>
        <time dateTime={time} title={format.ago(time)}>
          {format.time(time)}
        </time>
        <Link
          to="/asset/$id"
          params={{ id }}
          search={{ asOf: isFirst ? new Date(time).toISOString() : justBefore(time) }}
        >
          <History size={14} />
          {t(isFirst ? "history.seeFirst" : "history.seeBefore")}
        </Link>
      </div>
      {reason && <p className={classes.reason}>{reason}</p>}
      {shown.map((change) => (
        <div key={change.cursor} className={change === own ? undefined : classes.part}>
          {change !== own && change.entity && <EntityLink entity={change.entity} />}
          <Details {...change} ownerId={id} />
        </div>
      ))}
      {shown.length < told.length && (
        <Anchor component="button" size="sm" w="fit-content" onClick={() => setIsWhole(true)}>
          {t("paging.others", { count: told.length - shown.length })}
        </Anchor>
      )}
    </li>
  );
}
