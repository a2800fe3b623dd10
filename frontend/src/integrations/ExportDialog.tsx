import { Checkbox, Radio, Stack } from "@mantine/core";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "../ui/describeError";
import { FormDialog } from "../ui/FormDialog";
import { toLocalInput } from "../ui/localTime";
import { saveFile } from "../ui/saveFile";
import { TimeInput } from "../ui/TimeInput";
import { toast } from "../ui/toast";
import { type ExportRequest, fetchArchive } from "./fetchArchive";

const FETCH_TYPES = {
  catalog: "full",
  changes: "incremental",
  connected: "connected",
  linked: "full",
} as const;

type Scope = keyof typeof FETCH_TYPES;

type Props = {
  /** Without it, the export is of the catalog. */
  asset?: { id: string; name: string };
  onClose: () => void;
};

export default function ExportDialog({ asset, onClose }: Props) {
  const { t } = useTranslation("integrations");
  const { t: common } = useTranslation();
  const scopes: Scope[] = asset ? ["connected", "linked"] : ["catalog", "changes"];
  const [scope, setScope] = useState<Scope>(asset ? "connected" : "catalog");
  const [since, setSince] = useState<string | null>(null);
  const [skipsLineage, setSkipsLineage] = useState(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();
  const underWay = useRef<AbortController>(undefined);
  useEffect(() => () => underWay.current?.abort(), []);

  async function download() {
    const request: ExportRequest = {
      itemsToExport: asset ? [{ guid: asset.id }] : [],
      options: {
        fetchType: FETCH_TYPES[scope],
        changeMarker: scope === "changes" && since ? String(Date.parse(since)) : undefined,
        skipLineage: skipsLineage ? "true" : undefined,
      },
    };
    const day = toLocalInput(new Date().toISOString()).slice(0, 10);
    const name = `${asset?.name ?? `gazetteer-${scope}`}-${day}.zip`;
    underWay.current = new AbortController();
    setBusy(true);
    setError(undefined);
    try {
      saveFile(name, await fetchArchive(request, underWay.current.signal));
      toast(t("archive.done", { name }));
      onClose();
    } catch (failure) {
      setError(failure);
      setBusy(false);
    }
  }

  return (
    <FormDialog
      title={asset ? t("archive.titleOf", { name: asset.name }) : t("archive.title")}
      action={t("imports.exportArchive")}
      busy={busy}
      disabled={scope === "changes" && !since}
      problem={error === undefined ? undefined : describeError(error, common)}
      onSubmit={download}
      onClose={onClose}
    >
      <p>{t("archive.lead")}</p>
      <Radio.Group
        label={t("archive.scope")}
        value={scope}
        onChange={(value) => setScope(scopes.find((it) => it === value) ?? scope)}
      >
        <Stack gap="sm" mt="sm">
          {scopes.map((it) => (
            <Radio
              key={it}
              value={it}
              data-autofocus={it === scope || undefined}
              label={t(`archive.scopes.${it}.label`)}
              description={t(`archive.scopes.${it}.hint`)}
            />
          ))}
        </Stack>
      </Radio.Group>
      {scope === "changes" && (
        <TimeInput required label={t("archive.since")} value={since} onChange={setSince} />
      )}
      <Checkbox
        label={t("archive.skipLineage")}
        checked={skipsLineage}
        onChange={(event) => setSkipsLineage(event.currentTarget.checked)}
      />
    </FormDialog>
  );
}
