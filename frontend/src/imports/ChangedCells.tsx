import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import history from "../history/history.module.css";
import { ValueDiff } from "../history/ValueDiff";
import { Muted } from "../ui/Facts";
import table from "../ui/table.module.css";
import classes from "./imports.module.css";
import type { Report } from "./useImport";

/** The cells of a sheet that differ from the catalog. It scrolls by itself, as it may be in a dialog. */
export function ChangedCells({ cells, total }: { cells: Report["cells"]; total: number }) {
  const { t } = useTranslation("imports");
  const scroller = useRef<HTMLElement>(null);
  const virtualizer = useVirtualizer({
    count: cells.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 37,
    overscan: 20,
    useFlushSync: false,
  });
  const drawn = virtualizer.getVirtualItems();
  const gap = (height: number) => height > 0 && <tr aria-hidden style={{ height }} />;
  const title = t("cells", { count: total });
  return (
    <div className={classes.listing}>
      <h3>{title}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={scroller} className={classes.cells} aria-label={title} tabIndex={0}>
        <table className={table.table}>
          <thead>
            <tr>
              <th scope="col">{t("row")}</th>
              <th scope="col">{t("subject")}</th>
              <th scope="col">{t("column")}</th>
              <th scope="col">{t("imports.change")}</th>
            </tr>
          </thead>
          <tbody>
            {gap(drawn[0]?.start ?? 0)}
            {drawn.map(({ index }) => {
              const cell = cells[index];
              const startsRow = cell?.row !== cells[index - 1]?.row;
              return (
                <tr key={index} ref={virtualizer.measureElement} data-index={index}>
                  <td>{startsRow && <Muted>{cell?.row}</Muted>}</td>
                  <td>{startsRow && cell?.subject}</td>
                  <td>{cell?.column}</td>
                  <td className={history.values}>
                    <ValueDiff was={cell?.oldValue} is={cell?.newValue} />
                  </td>
                </tr>
              );
            })}
            {gap(virtualizer.getTotalSize() - (drawn.at(-1)?.end ?? 0))}
          </tbody>
        </table>
      </section>
      {total > cells.length && <Muted>{t("paging.shown", { shown: cells.length, total })}</Muted>}
    </div>
  );
}
