import { Button, Menu } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Link, useNavigate } from "@tanstack/react-router";
import {
  Check,
  Database,
  Download,
  Languages,
  Link2,
  Merge,
  Pencil,
  TextCursorInput,
  Trash2,
} from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../api/refresh";
import { send } from "../api/send";
import { RenameDocument } from "../entity/edit/mutations";
import { NameDialog } from "../entity/edit/NameDialog";
import { TranslationsDialog } from "../entity/edit/TranslationsDialog";
import { MoreMenu } from "../entity/MoreMenu";
import { isDataset } from "../entity/roles";
import { allows, useAsOf, useEditable } from "../entity/viewpoint";
import { graphql } from "../gql";
import { AsOfPicker } from "../history/AsOfPicker";
import { isMergeable } from "../merging/kinds";
import { LazyMergeDialog } from "../merging/LazyMergeDialog";
import { useAbilities } from "../session/useAbilities";
import { useAsset } from "./assetQuery";
import { FollowButton } from "./FollowButton";
import { useDeletion } from "./useDeletion";

const SourceNameDocument = graphql(`
  query SourceNameOf($id: ID!) { sourceNameOf(id: $id) }
`);

const CompareDialog = lazy(async () => ({
  default: (await import("../sources/CompareDialog")).CompareDialog,
}));

const ExportDialog = lazy(() => import("../integrations/ExportDialog"));

export function AssetActions({ compact }: { compact: boolean }) {
  const { t } = useTranslation();
  const asset = useAsset();
  const { id } = asset;
  const asOf = useAsOf();
  const editable = useEditable();
  const deletable = useEditable("DELETE");
  const { canDelete } = useAbilities();
  // Whichever of the two is given up is deleted.
  const mayMerge = isMergeable(asset.role) && (deletable || (editable && canDelete));
  const navigate = useNavigate();
  const { remove } = useDeletion();
  const [dialog, setDialog] = useState<
    "rename" | "translations" | "compare" | "export" | "merge"
  >();
  const close = () => setDialog(undefined);
  const mayCompare = useEditable("INGEST") && isDataset(asset.role);
  const [{ data }] = useQuery({
    query: SourceNameDocument,
    variables: { id },
    pause: !mayCompare,
    context: NOT_LIVE,
  });
  const sourceName = mayCompare && data?.sourceNameOf;
  return (
    <>
      <AsOfPicker
        asOf={asOf}
        onChange={(asOf) => navigate({ to: ".", search: (search) => ({ ...search, asOf }) })}
      />
      {!compact && <FollowButton />}
      {window.isSecureContext && !compact && <CopyLink />}
      <MoreMenu entity={asset}>
        {!asOf && allows(asset, "EXPORT") && (
          <Menu.Item leftSection={<Download />} onClick={() => setDialog("export")}>
            {t("asset.exportArchive")}
          </Menu.Item>
        )}
        {editable && (
          <>
            <Menu.Item
              leftSection={<Pencil />}
              renderRoot={(props) => <Link {...props} to="/edit/$id" params={{ id }} />}
            >
              {t("asset.editAttributes")}
            </Menu.Item>
            <Menu.Item leftSection={<TextCursorInput />} onClick={() => setDialog("rename")}>
              {t("actions.rename")}
            </Menu.Item>
            <Menu.Item leftSection={<Languages />} onClick={() => setDialog("translations")}>
              {t("edits.translations.title")}
            </Menu.Item>
          </>
        )}
        {sourceName && (
          <Menu.Item leftSection={<Database />} onClick={() => setDialog("compare")}>
            {t("asset.compareWithSource")}
          </Menu.Item>
        )}
        {mayMerge && (
          <Menu.Item leftSection={<Merge />} onClick={() => setDialog("merge")}>
            {t("asset.merge")}
          </Menu.Item>
        )}
        {deletable && (
          <Menu.Item color="var(--danger)" leftSection={<Trash2 />} onClick={remove}>
            {t("actions.delete")}
          </Menu.Item>
        )}
      </MoreMenu>
      {dialog === "translations" && <TranslationsDialog entity={asset} onClose={close} />}
      {dialog === "compare" && sourceName && (
        <Suspense>
          <CompareDialog table={asset} sourceName={sourceName} onClose={close} />
        </Suspense>
      )}
      {dialog === "export" && (
        <Suspense>
          <ExportDialog asset={asset} onClose={close} />
        </Suspense>
      )}
      {dialog === "merge" && <LazyMergeDialog asset={asset} onClose={close} />}
      {dialog === "rename" && (
        <NameDialog
          title={t("actions.renameNamed", { name: asset.name })}
          action={t("actions.rename")}
          hint={t("asset.renameHint")}
          initial={asset.name}
          write={(name) => send(RenameDocument, { id, name })}
          options={(name) => ({
            done: t("change.renamed", { name }),
            undo: () => send(RenameDocument, { id, name: asset.name }),
          })}
          onClose={close}
        />
      )}
    </>
  );
}

function CopyLink() {
  const { t } = useTranslation();
  const { copy, copied } = useClipboard();
  return (
    <Button
      variant="default"
      visibleFrom="sm"
      leftSection={copied ? <Check /> : <Link2 />}
      onClick={() => copy(location.href)}
    >
      {copied ? t("copy.done") : t("copy.link")}
    </Button>
  );
}
