import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { PagedList } from "../api/usePagedList";
import { useReadToEnd } from "../api/usePagedList";
import { EntityLink } from "../entity/EntityLink";
import { kindLabel, ownerNames, placeOf } from "../entity/labels";
import { StateChip } from "../entity/StateChip";
import { TagChips } from "../entity/TagChips";
import { graphql } from "../gql";
import type { AssetLineFragment } from "../gql/graphql";
import { Muted } from "../ui/Facts";
import { ErrorState, Loading } from "../ui/States";
import tables from "../ui/table.module.css";
import classes from "./browse.module.css";

const ROW_HEIGHT = 37;
const READ_AHEAD = 40;

graphql(`
  fragment AssetLine on Entity {
    ...EntityTitle
    lifecycle { state }
    ancestors { id name role displayName(language: $language) }
    ownerName
    owners { ...EntityTitle }
    classifications { typeName direct validNow }
  }
`);

type Props<Item> = {
  label: string;
  list: PagedList<Item>;
  /** What stands in for an empty list. */
  empty: ReactNode;
  /** A column of numbers, after the name. */
  figure?: { label: string; of: (item: Item) => number };
  /** Which of an entity's tags come first, where there is not room for all. */
  firstTags?: Set<string>;
};

/** Entities in a table that draws only the rows in sight, and reads on as one scrolls. */
export function AssetTable<Item extends AssetLineFragment>(props: Props<Item>) {
  const { t } = useTranslation();
  const { label, list, figure } = props;
  const { items = [], error, loadMore } = list;
  const body = useRef<HTMLTableSectionElement>(null);
  const [scrollMargin, setScrollMargin] = useState(0);
  // What lies above the table may grow at any time.
  useLayoutEffect(() => {
    setScrollMargin(Math.round((body.current?.getBoundingClientRect().top ?? 0) + window.scrollY));
  });
  const rows = useWindowVirtualizer({
    count: items.length,
    estimateSize: () => ROW_HEIGHT,
    overscan: 15,
    scrollMargin,
  });
  const shown = rows.getVirtualItems();
  const [first, last] = [shown[0]?.index ?? 0, shown.at(-1)?.index ?? -1];
  useReadToEnd(list, last + READ_AHEAD >= items.length);

  const failure = error && <ErrorState error={error} onRetry={loadMore} />;
  if (items.length === 0) return failure || (list.items ? props.empty : <Loading />);
  return (
    <>
      <div style={{ paddingBottom: (items.length - last - 1) * ROW_HEIGHT }}>
        <table
          className={`${tables.table} ${classes.assets}`}
          aria-label={label}
          aria-rowcount={list.totalCount + 1}
        >
          <thead>
            <tr aria-rowindex={1}>
              <th scope="col">{t("actions.name")}</th>
              {figure && (
                <th scope="col" className={classes.figure} data-number>
                  {figure.label}
                </th>
              )}
              {(["kind", "place", "owner", "tags"] as const).map((column) => (
                <th key={column} scope="col" data-column={column}>
                  {t(`browse.${column}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody ref={body}>
            {first > 0 && <tr style={{ height: first * ROW_HEIGHT }} />}
            {items.slice(first, last + 1).map((item, offset) => (
              <Row key={item.id} {...props} item={item} index={first + offset} />
            ))}
          </tbody>
        </table>
      </div>
      {failure}
    </>
  );
}

function Row<Item extends AssetLineFragment>(props: Props<Item> & { item: Item; index: number }) {
  const { t } = useTranslation();
  const { item, index, figure, firstTags } = props;
  const place = placeOf(item);
  const owner = ownerNames(item);
  const rank = ({ typeName }: { typeName: string }) => Number(!firstTags?.has(typeName));
  return (
    <tr aria-rowindex={index + 2} style={{ height: ROW_HEIGHT }}>
      <th scope="row">
        <div>
          <EntityLink entity={item} />
          <StateChip state={item.lifecycle?.state} />
        </div>
      </th>
      {figure && <td data-number>{figure.of(item)}</td>}
      <td data-column="kind">{kindLabel(item, t)}</td>
      <td data-column="place" title={place}>
        {place}
      </td>
      <td data-column="owner">{owner || <Muted>{t("entity.noOwner")}</Muted>}</td>
      <td data-column="tags">
        <div>
          <TagChips
            tags={item.classifications.toSorted((one, other) => rank(one) - rank(other))}
            holderId={item.id}
          />
        </div>
      </td>
    </tr>
  );
}
