import { Button } from "@mantine/core";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Inbox, LayoutDashboard, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { CountTable } from "../browse/CountTable";
import { FoundAssets } from "../browse/FoundAssets";
import { inTreeOrder, outlineOf } from "../browse/outline";
import { Absent, EditAndDelete, Prose, Subject } from "../browse/Subject";
import { Description } from "../entity/Description";
import { deleteEntity, restoreEntity } from "../entity/edit/deletion";
import { useChange } from "../entity/edit/useChange";
import { kindLabel, titleOf } from "../entity/labels";
import { Owners } from "../entity/Owners";
import { roleIcon } from "../entity/roles";
import { useLanguage } from "../i18n/useLanguage";
import type { MapParams } from "../map/params";
import { useAbilities } from "../session/useAbilities";
import { Card } from "../ui/Card";
import { Fact, Facts, Muted } from "../ui/Facts";
import { Page } from "../ui/Page";
import { EmptyState } from "../ui/States";
import { groupItem, ON_MAP, useOrganisation } from "./groups";
import { RuleTable } from "./RuleTable";
import { useForms } from "./useForms";

/** The page of a domain or a layer. */
export function GroupPage() {
  const { t } = useTranslation();
  const { id } = useParams({ from: "/shell/domains/$id" });
  const language = useLanguage();
  const navigate = useNavigate();
  const { canEdit, canDelete } = useAbilities();
  const { open } = useForms();
  const { run, busy } = useChange();
  const { organisation, error, retry } = useOrganisation();
  const groups = [...(organisation?.domains ?? []), ...(organisation?.layers ?? [])];
  const group = groups.find((it) => it.id === id);
  const home = { label: t("domains.heading"), link: { to: "/domains" } } as const;
  if (!group || !organisation) {
    return <Absent {...{ error, home }} isLoaded={Boolean(organisation)} onRetry={retry} />;
  }

  const name = titleOf(group);
  const outline = outlineOf(groups.map((it) => groupItem(it, language)));
  const above = outline
    .ancestorsOf(id)
    .reverse()
    .flatMap((it) => outline.items.get(it) ?? []);
  const below = inTreeOrder(outline, id);
  const rules = organisation.rules.filter(
    (rule) => rule.domain?.id === id || rule.layer?.id === id,
  );
  const trail = [home, ...above.map(({ label, link }) => ({ label, link }))];

  const onMap: MapParams = {
    by: group.role === "LAYER" ? "layer" : "domain",
    at: [...above.map((it) => it.id), id],
  };

  const remove = async () => {
    const deleted = await run(() => deleteEntity(id), {
      done: t("change.deleted", { name }),
      undo: () => restoreEntity(id),
      confirm: {
        title: t("change.askToDelete", { name }),
        text: t("domains.deleteHint", { count: group.assetCount }),
        action: t("actions.delete"),
        danger: true,
      },
    });
    if (deleted) navigate(home.link);
  };

  return (
    <Page>
      <Subject trail={trail} icon={roleIcon(group.role)} title={name} note={kindLabel(group, t)}>
        {group.assetCount > 0 && (
          <Button
            variant="default"
            leftSection={<LayoutDashboard />}
            renderRoot={(props) => <Link to="/" search={onMap} {...props} />}
          >
            {t("domains.onMap")}
          </Button>
        )}
        {canEdit && group.role === "DOMAIN" && (
          <Button variant="default" leftSection={<Plus />} onClick={() => open({ form: "domain" })}>
            {t("domains.new.subdomain")}
          </Button>
        )}
        {canEdit && (
          <>
            <Button variant="default" leftSection={<Plus />} onClick={() => open({ rule: "new" })}>
              {t("domains.rules.new")}
            </Button>
            <EditAndDelete
              {...{ name, busy }}
              onEdit={() => open({ form: "edit" })}
              onDelete={canDelete ? remove : undefined}
            />
          </>
        )}
      </Subject>
      <Prose>
        <Description entity={group} fallback={<Muted>{t("entity.noDescription")}</Muted>} />
      </Prose>
      <Facts>
        <Fact label={t("browse.owner")}>
          <Owners owners={group.owners} ownerName={undefined} />
        </Fact>
      </Facts>
      {below.length > 0 && (
        <Card header={<h2>{t("domains.subdomains")}</h2>}>
          <CountTable label={t("domains.subdomains")} counted={t("browse.assets")} rows={below} />
        </Card>
      )}
      {rules.length > 0 && (
        <Card header={<h2>{t("domains.rules.filling")}</h2>}>
          <RuleTable rules={rules} />
        </Card>
      )}
      <FoundAssets
        title={t("browse.assets")}
        filter={{ ...ON_MAP, ...(group.role === "LAYER" ? { layers: [id] } : { domains: [id] }) }}
        empty={
          <EmptyState icon={Inbox} title={t("domains.noAssets")} text={t("domains.noAssetsHint")} />
        }
      />
    </Page>
  );
}
