import { ActionIcon, Button, Checkbox } from "@mantine/core";
import { FileText, type LucideIcon, RotateCw, Trash2 } from "lucide-react";
import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { graphql } from "../../gql";
import type { LetterRowFragment } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { Muted } from "../../ui/Facts";
import { LongText } from "../../ui/LongText";
import section from "../../ui/section.module.css";
import classes from "../integrations.module.css";
import type { OpenedLetter } from "./MessageDialog";
import { useLetterActions } from "./useLetterActions";

graphql(`
  fragment LetterRow on DeadLetterEdge { cursor node { id failedAt place failure } }
`);

type Props = { rows: LetterRowFragment[]; total: number; onOpen: (letter: OpenedLetter) => void };

export function LetterList({ rows, total, onOpen }: Props) {
  const { t } = useTranslation("integrations");
  const format = useFormat();
  const prefix = useId();
  const { retry, discard, busy } = useLetterActions();
  const [ticked, setTicked] = useState<string[]>([]);
  const ids = rows.map(({ node }) => node.id);
  // In the list's order, which is the order that they are applied in.
  const chosen = ids.filter((id) => ticked.includes(id));
  const hasAll = chosen.length === ids.length;

  const toggle = (id: string) =>
    setTicked(ticked.includes(id) ? ticked.filter((it) => it !== id) : [...ticked, id]);

  const action = (id: string, label: string, Icon: LucideIcon, onClick: () => void) => (
    <ActionIcon aria-label={label} aria-describedby={prefix + id} title={label} onClick={onClick}>
      <Icon />
    </ActionIcon>
  );

  return (
    <>
      <div className={section.toolbar}>
        <Checkbox
          label={t("letters.selectAll")}
          checked={hasAll}
          indeterminate={chosen.length > 0 && !hasAll}
          onChange={() => setTicked(hasAll ? [] : ids)}
        />
        <p role="status">
          <Muted>
            {chosen.length > 0
              ? t("letters.selected", { selected: chosen.length, total })
              : t("letters.count", { count: total })}
          </Muted>
        </p>
        <div>
          <Button disabled={chosen.length === 0} onClick={() => retry(chosen)}>
            {t("letters.retry")}
          </Button>
          <Button variant="default" disabled={chosen.length === 0} onClick={() => discard(chosen)}>
            {t("letters.discard")}
          </Button>
        </div>
      </div>
      <ul className={classes.rows} aria-label={t("letters.title")} aria-busy={busy}>
        {rows.map(({ node: { id, failedAt, place, failure } }, index) => (
          <li key={id}>
            <Checkbox
              aria-label={t("letters.select")}
              aria-describedby={prefix + id}
              checked={ticked.includes(id)}
              onChange={() => toggle(id)}
            />
            <div id={prefix + id} className={classes.about}>
              <LongText text={failure} />
              <p className={classes.note}>
                <time dateTime={failedAt}>{format.time(failedAt)}</time> · {place}
              </p>
            </div>
            <div className={classes.actions}>
              {action(id, t("letters.show"), FileText, () =>
                onOpen({ id, place, after: rows[index - 1]?.cursor }),
              )}
              {action(id, t("letters.retryOne"), RotateCw, () => retry([id]))}
              {action(id, t("letters.discardOne"), Trash2, () => discard([id]))}
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
