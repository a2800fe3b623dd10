import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { PagedList } from "../api/usePagedList";
import { CardFooter } from "./Card";
import { describeError } from "./describeError";
import { ErrorState, InlineError, Loading } from "./States";

type Props<Item> = { list: PagedList<Item>; children: (items: Item[]) => ReactNode };

/** What every paged list shares: loading, failure and "show more". */
export function Paged<Item>({ list, children }: Props<Item>) {
  const { t } = useTranslation();
  if (list.error && !list.items?.length) {
    return <ErrorState error={list.error} onRetry={list.loadMore} />;
  }
  if (!list.items) return <Loading />;
  return (
    <>
      {children(list.items)}
      {list.hasMore && (
        <CardFooter>
          <span>
            {list.totalCount > 0 &&
              t("paging.shown", { shown: list.items.length, total: list.totalCount })}
          </span>
          {list.error && <InlineError>{describeError(list.error, t)}</InlineError>}
          <Button variant="default" loading={list.loading} onClick={list.loadMore}>
            {t("paging.more")}
          </Button>
        </CardFooter>
      )}
    </>
  );
}
