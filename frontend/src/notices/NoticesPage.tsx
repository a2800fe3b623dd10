import { Button } from "@mantine/core";
import { Bell, CheckCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { usePagedList } from "../api/usePagedList";
import { useChange } from "../entity/edit/useChange";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { Card } from "../ui/Card";
import { Page, PageHeading } from "../ui/Page";
import { Paged } from "../ui/Paged";
import { EmptyState } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { Followed } from "./Followed";
import { Notice } from "./Notice";
import classes from "./notices.module.css";
import { useUnseenCount } from "./useUnseenCount";

const NoticesDocument = graphql(`
  query Notices($after: String, $language: String) {
    notices(first: 25, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { ...NoticeFacts }
    }
  }
`);

const MarkSeenDocument = graphql(`
  mutation MarkNoticesSeen { noticesMarkSeen { userErrors { ...Mistake } } }
`);

export function NoticesPage() {
  const { t } = useTranslation("notices");
  const list = usePagedList(NoticesDocument, { language: useLanguage() }, (data) => data.notices);
  const unseen = useUnseenCount();
  const { run, busy } = useChange();
  usePageTitle(t("title"));
  return (
    <Page narrow>
      <PageHeading title={t("title")} note={t("lead")}>
        {unseen > 0 && (
          <Button
            variant="default"
            leftSection={<CheckCheck />}
            loading={busy}
            onClick={() => run(() => send(MarkSeenDocument, {}))}
          >
            {t("markSeen")}
          </Button>
        )}
      </PageHeading>
      <div className={classes.sides}>
        <Card>
          <Paged list={list}>
            {(notices) =>
              notices.length === 0 ? (
                <EmptyState icon={Bell} title={t("empty")} text={t("emptyHint")} />
              ) : (
                <ul className={classes.list} aria-label={t("title")}>
                  {notices.map((notice) => (
                    <Notice key={notice.id} notice={notice} />
                  ))}
                </ul>
              )
            }
          </Paged>
        </Card>
        <Followed />
      </div>
    </Page>
  );
}
