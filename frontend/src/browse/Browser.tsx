import { Outlet } from "@tanstack/react-router";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { FilterInput } from "../ui/FilterInput";
import { WithSidebar } from "../ui/Page";
import { Loading } from "../ui/States";
import classes from "./browse.module.css";
import { OutlineTree, type TreeItem } from "./OutlineTree";
import { outlineOf, ROOT } from "./outline";
import { useNarrowing } from "./useNarrowing";

type Props = {
  label: string;
  /** What the numbers in the tree count. */
  counted: string;
  /** Undefined while they load. The page beside the tree tells of a failure. */
  items: TreeItem[] | undefined;
  failed: boolean;
  currentId: string | undefined;
  action: ReactNode;
};

/** A tree with a filter, beside the page of what is chosen in it. */
export function Browser({ label, counted, items, failed, currentId, action }: Props) {
  const { t } = useTranslation();
  const { find, narrow } = useNarrowing();
  const outline = useMemo(() => outlineOf(items ?? [], find ?? ""), [items, find]);
  const sidebar = (
    <>
      <div className={classes.filter}>
        <FilterInput
          label={t("browse.filterTree")}
          value={find}
          onChange={(find) => narrow({ find })}
        />
        {action}
      </div>
      <p className={classes.captions}>
        <strong>{label}</strong> {counted}
      </p>
      {!items && !failed && <Loading />}
      {outline.childrenOf(ROOT).length > 0 ? (
        <OutlineTree key={find} {...{ label, outline, currentId, find }} />
      ) : (
        find && <p className={classes.captions}>{t("picker.noMatch")}</p>
      )}
    </>
  );
  return (
    <WithSidebar label={label} sidebar={sidebar}>
      <Outlet />
    </WithSidebar>
  );
}
