import { ActionIcon, Menu } from "@mantine/core";
import { useMatch, useParams, useSearch } from "@tanstack/react-router";
import { Layers, Plus, Regex, Shapes } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { usePagedList } from "../api/usePagedList";
import { Browser } from "../browse/Browser";
import type { TreeItem } from "../browse/OutlineTree";
import { useWholeList } from "../browse/useWholeList";
import type { GroupFragment } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { useAbilities } from "../session/useAbilities";
import { GroupDialog } from "./GroupDialog";
import {
  DomainListDocument,
  groupItem,
  LayersAndRulesDocument,
  ON_MAP,
  type Organisation,
  OrganisationContext,
} from "./groups";
import { RuleDialog } from "./RuleDialog";
import { useForms } from "./useForms";

export function DomainBrowser() {
  const { t } = useTranslation();
  const language = useLanguage();
  const { id } = useParams({ strict: false });
  const onRules = useMatch({ from: "/shell/domains/rules", shouldThrow: false });
  const { canEdit } = useAbilities();
  const list = useWholeList(
    usePagedList(DomainListDocument, { language }, (data) => data.entities),
  );
  const [rest, reread] = useQuery({
    query: LayersAndRulesDocument,
    variables: { onMap: ON_MAP, language },
  });
  const organisation = useMemo((): Organisation | undefined => {
    if (!list.items || !rest.data) return undefined;
    const { search, layers, nameRules } = rest.data;
    const counts = new Map(
      search.facets.flatMap(({ values }) => values.map(({ value, count }) => [value, count])),
    );
    const counted = (group: GroupFragment) => ({ ...group, assetCount: counts.get(group.id) ?? 0 });
    return { domains: list.items.map(counted), layers: layers.map(counted), rules: nameRules };
  }, [list.items, rest.data]);
  const error = list.error ?? rest.error;
  const retry = () => (list.error ? list.retry() : reread());

  const items = useMemo((): TreeItem[] | undefined => {
    if (!organisation) return undefined;
    const branch = (key: "domains" | "layers", icon: typeof Shapes) => [
      { id: key, label: t(`domains.${key}`), icon, startsOpen: true },
      ...organisation[key].map((group) => ({
        ...groupItem(group, language),
        parentId: organisation.domains.some((it) => it.id === group.parent?.id)
          ? group.parent?.id
          : key,
        startsOpen: true,
      })),
    ];
    return [
      ...branch("domains", Shapes),
      ...branch("layers", Layers),
      { id: "rules", label: t("domains.rules.title"), icon: Regex, link: { to: "/domains/rules" } },
    ];
  }, [organisation, language, t]);

  return (
    <OrganisationContext value={{ organisation, error, retry }}>
      <Browser
        label={t("domains.heading")}
        counted={t("browse.assets")}
        items={items}
        failed={Boolean(error)}
        currentId={onRules ? "rules" : id}
        action={canEdit && <NewMenu />}
      />
      {canEdit && organisation && <OpenForm organisation={organisation} id={id} />}
    </OrganisationContext>
  );
}

function NewMenu() {
  const { t } = useTranslation();
  const { open } = useForms();
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon variant="default" aria-label={t("actions.create")} title={t("actions.create")}>
          <Plus />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<Shapes />} onClick={() => open({ form: "domain" })}>
          {t("domains.new.domain")}
        </Menu.Item>
        <Menu.Item leftSection={<Layers />} onClick={() => open({ form: "layer" })}>
          {t("domains.new.layer")}
        </Menu.Item>
        <Menu.Item leftSection={<Regex />} onClick={() => open({ rule: "new" })}>
          {t("domains.rules.new")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function OpenForm({ organisation, id }: { organisation: Organisation; id: string | undefined }) {
  const { form, rule: ruleId } = useSearch({ from: "/shell/domains" });
  const { domains, layers, rules } = organisation;
  const here = [...domains, ...layers].find((group) => group.id === id);
  const rule = rules.find((it) => it.id === ruleId);
  if (rule || ruleId === "new") return <RuleDialog key={ruleId} rule={rule} giving={here} />;
  if (form === "edit" && here) {
    const kind = here.role === "LAYER" ? "layer" : "domain";
    return <GroupDialog key={here.id} {...{ kind, organisation }} group={here} />;
  }
  if (form !== "domain" && form !== "layer") return null;
  const parent = here?.role === "DOMAIN" && form === "domain" ? here : undefined;
  return <GroupDialog key={form} kind={form} {...{ organisation, parent }} />;
}
