import { Button } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { usePagedList } from "../api/usePagedList";
import { EntityLink } from "../entity/EntityLink";
import { kindLabel, titleOf } from "../entity/labels";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { Card } from "../ui/Card";
import { Paged } from "../ui/Paged";
import classes from "./notices.module.css";
import { useFollowing } from "./useFollowing";

const FollowedDocument = graphql(`
  query Followed($after: String, $language: String) {
    followed(first: 50, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { ...EntityTitle }
    }
  }
`);

export function Followed() {
  const { t } = useTranslation("notices");
  const { t: common } = useTranslation();
  const list = usePagedList(FollowedDocument, { language: useLanguage() }, (data) => data.followed);
  const setFollowing = useFollowing();
  return (
    <Card header={<h2>{t("followed")}</h2>}>
      <Paged list={list}>
        {(entities) =>
          entities.length === 0 ? (
            <p className={classes.nothing}>{t("followsNothing")}</p>
          ) : (
            <ul className={classes.list} aria-label={t("followed")}>
              {entities.map((entity) => {
                const kind = kindLabel(entity, common);
                const place = entity.parent?.name;
                return (
                  <li key={entity.id} className={classes.followed}>
                    <div>
                      <EntityLink entity={entity} />
                      <p className={classes.note}>
                        {place ? t("entity.kindIn", { kind, place }) : kind}
                      </p>
                    </div>
                    <Button
                      variant="subtle"
                      aria-label={t("unfollowNamed", { name: titleOf(entity) })}
                      onClick={() => setFollowing(entity, false)}
                    >
                      {t("unfollow")}
                    </Button>
                  </li>
                );
              })}
            </ul>
          )
        }
      </Paged>
    </Card>
  );
}
