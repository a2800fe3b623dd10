import { Button, Radio, Stack, Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import { titleOf } from "../../entity/labels";
import { isContainer } from "../../entity/roles";
import { graphql } from "../../gql";
import type { RetentionInput, RetentionStart } from "../../gql/graphql";
import { Muted } from "../../ui/Facts";
import { FormDialog } from "../../ui/FormDialog";
import type { Asset } from "../assetQuery";

const SetRetentionDocument = graphql(`
  mutation SetRetention($id: ID!, $retention: RetentionInput) {
    entitiesRetentionSet(entities: [{ id: $id }], retention: $retention) {
      userErrors { ...Mistake }
    }
  }
`);

const STARTS = ["LAST_WRITE", "CREATION"] as const;
const MOST_DAYS = 36_500;

type Props = { asset: Pick<Asset, "id" | "role" | "retention">; onClose: () => void };

export default function RetentionDialog({ asset: { id, role, retention }, onClose }: Props) {
  const { t } = useTranslation("stewardship");
  const { run, busy, problem } = useChange({ inline: true });
  const own = retention && !retention.from ? retention : null;
  const [days, setDays] = useState(String(retention?.days ?? ""));
  const [start, setStart] = useState<RetentionStart>(retention?.start ?? "LAST_WRITE");
  const [note, setNote] = useState(own?.note ?? "");

  const put = (to: RetentionInput | null) =>
    send(SetRetentionDocument, {
      id,
      retention: to && { days: to.days, start: to.start, note: to.note },
    });

  async function save(to: RetentionInput | null) {
    const done = t(to ? "policy.saved" : "policy.removed");
    if (await run(() => put(to), { done, undo: () => put(own) })) onClose();
  }

  return (
    <FormDialog
      title={t("retention.set")}
      busy={busy}
      problem={problem}
      aside={
        own && (
          <Button variant="default" disabled={busy} onClick={() => save(null)}>
            {t("policy.remove")}
          </Button>
        )
      }
      onSubmit={() => save({ days: Number(days), start, note: note.trim() || null })}
      onClose={onClose}
    >
      <p>{t("retention.onlyReports")}</p>
      {isContainer(role) && <Muted>{t("policy.passedDown")}</Muted>}
      {retention?.from && <Muted>{t("policy.replaces", { name: titleOf(retention.from) })}</Muted>}
      <TextInput
        label={t("policy.days")}
        type="number"
        min={1}
        max={MOST_DAYS}
        required
        data-autofocus
        value={days}
        onChange={(event) => setDays(event.target.value)}
      />
      <Radio.Group label={t("policy.start")} value={start} onChange={setStart}>
        <Stack gap="sm" mt="sm">
          {STARTS.map((value) => (
            <Radio key={value} value={value} label={t(`policy.starts.${value}`)} />
          ))}
        </Stack>
      </Radio.Group>
      <Textarea
        label={t("policy.note")}
        autosize
        minRows={2}
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
    </FormDialog>
  );
}
