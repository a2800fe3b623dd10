import { TextInput } from "@mantine/core";
import { Outlet } from "@tanstack/react-router";
import { ListFilter } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { WithSidebar } from "../ui/Page";
import { Loading } from "../ui/States";
import classes from "./browse.module.css";
import { OutlineTree, type TreeItem } from "./OutlineTree";
import { outlineOf, ROOT } from "./outline";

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
  const [text, setText] = useState("");
  const outline = useMemo(() => outlineOf(items ?? [], text), [items, text]);
  const sidebar = (
    <>
      <div className={classes.filter}>
        <TextInput
          type="search"
          aria-label={t("browse.filterTree")}
          placeholder={t("browse.filterTree")}
          leftSection={<ListFilter />}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        {action}
      </div>
      <p className={classes.captions}>
        <strong>{label}</strong> {counted}
      </p>
      {!items && !failed && <Loading />}
      {outline.childrenOf(ROOT).length > 0 ? (
        <OutlineTree key={text} {...{ label, outline, currentId }} allOpen={text !== ""} />
      ) : (
        text && <p className={classes.captions}>{t("picker.noMatch")}</p>
      )}
    </>
  );
  return (
    <WithSidebar label={label} sidebar={sidebar}>
      <Outlet />
    </WithSidebar>
  );
}
