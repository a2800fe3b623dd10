import { MailCheck } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { PREFIX } from "../../address/catalogPrefix";
import { usePagedList } from "../../api/usePagedList";
import { graphql } from "../../gql";
import { Card } from "../../ui/Card";
import { Paged } from "../../ui/Paged";
import { EmptyState } from "../../ui/States";
import { usePageTitle } from "../../ui/usePageTitle";
import classes from "../integrations.module.css";
import { LetterList } from "./LetterList";
import { MessageDialog, type OpenedLetter } from "./MessageDialog";

const DeadLettersDocument = graphql(`
  query DeadLetters($after: String) {
    deadLetters(first: 50, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes: edges { ...LetterRow }
    }
  }
`);

export function DeadLettersPage() {
  const { t } = useTranslation("integrations");
  const list = usePagedList(DeadLettersDocument, {}, (data) => data.deadLetters);
  const [opened, setOpened] = useState<OpenedLetter>();
  usePageTitle(t("letters.title"));

  const empty = (
    <EmptyState icon={MailCheck} title={t("letters.empty")} text={t("letters.emptyHint")}>
      <dl className={classes.ways}>
        <dt>{t("letters.byKafka")}</dt>
        <dd>gazetteer serve --kafka-brokers HOST:PORT</dd>
        <dt>{t("letters.byRest")}</dt>
        <dd>POST {location.origin + PREFIX}/api/atlas/v2/notification/topic/ATLAS_HOOK</dd>
      </dl>
    </EmptyState>
  );

  return (
    <Card>
      <Paged list={list}>
        {(rows) =>
          rows.length === 0 ? (
            empty
          ) : (
            <LetterList rows={rows} total={list.totalCount} onOpen={setOpened} />
          )
        }
      </Paged>
      {opened && <MessageDialog {...opened} onClose={() => setOpened(undefined)} />}
    </Card>
  );
}
