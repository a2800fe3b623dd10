import { useTranslation } from "react-i18next";
import { EntityLink } from "../entity/EntityLink";
import { titleOf } from "../entity/labels";
import { graphql } from "../gql";
import type { NoticeFactsFragment } from "../gql/graphql";
import { ChangeTable } from "../sources/ChangeTable";
import { Ago } from "../ui/Ago";
import { Card } from "../ui/Card";
import classes from "./notices.module.css";

graphql(`
  fragment NoticeFacts on Notice {
    id
    kind
    time
    actor
    isSeen
    isUpstream
    subject { ...EntityTitle lifecycle { note successor { ...EntityTitle } } }
    followed { ...EntityTitle }
    schemaChanges { ...SchemaChangeRow }
    schemaChangeCount
  }
`);

export function Notice({ notice }: { notice: NoticeFactsFragment }) {
  const { t } = useTranslation("notices");
  const { kind, time, subject, followed, schemaChanges } = notice;
  const deprecation = kind === "DEPRECATED" ? subject.lifecycle : undefined;
  return (
    <li className={classes.notice} data-unseen={!notice.isSeen || undefined}>
      <p className={classes.line}>
        <EntityLink entity={subject} /> {t(`kinds.${kind}`)}{" "}
        {!notice.isSeen && <span className={classes.unseen}>{t("unseen")}</span>}
      </p>
      {followed.id !== subject.id && (
        <p className={classes.line} data-muted>
          {t(notice.isUpstream ? "upstreamOf" : "within")} <EntityLink entity={followed} />
        </p>
      )}
      {deprecation?.note && <p>{deprecation.note}</p>}
      {deprecation?.successor && (
        <p className={classes.line} data-muted>
          {t("lifecycle.successor")} <EntityLink entity={deprecation.successor} />
        </p>
      )}
      {schemaChanges.length > 0 && (
        <Card>
          <ChangeTable
            label={t("changesOf", { name: titleOf(subject) })}
            changes={schemaChanges}
            total={notice.schemaChangeCount}
            linked
          />
        </Card>
      )}
      <p className={classes.note}>
        <Ago time={time} />
        {` · ${notice.actor}`}
      </p>
    </li>
  );
}
