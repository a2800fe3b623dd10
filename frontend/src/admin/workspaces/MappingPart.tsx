import { Group, Radio } from "@mantine/core";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Provider, useQuery } from "urql";
import { clientFor } from "../../api/client";
import { EntityField } from "../../entity/EntityField";
import { CONTAINER_ROLES } from "../../entity/roles";
import { graphql } from "../../gql";
import { Muted } from "../../ui/Facts";
import { RemoveButton } from "../../ui/RemoveButton";
import classes from "../admin.module.css";
import { NamesField } from "../fields/NamesField";
import { useEntitiesById } from "../useEntitiesById";
import { isWhole, type Mapping } from "./documents";

const MappedCatalogDocument = graphql(`
  query MappedCatalog { catalog { isOpen } sources { name address } }
`);

export type MappingDraft = Mapping & { key: number; isPart: boolean };

type Props = { value: MappingDraft; onChange: (value: MappingDraft) => void };

/** How much of one catalog a workspace maps onto. Its pickers ask that catalog. */
export function MappingPart({ value, onChange, onRemove }: Props & { onRemove: () => void }) {
  const { t } = useTranslation("admin");
  const { catalog, isPart } = value;
  const client = useMemo(() => clientFor(catalog), [catalog]);
  return (
    <fieldset className={classes.part}>
      <legend>{catalog}</legend>
      <Group justify="space-between" wrap="nowrap">
        <Radio.Group
          aria-label={t("workspaces.howMuch", { name: catalog })}
          value={isPart ? "part" : "whole"}
          onChange={(choice) => onChange({ ...value, isPart: choice === "part" })}
        >
          <Group gap="lg">
            <Radio value="whole" label={t("workspaces.whole")} />
            <Radio value="part" label={t("workspaces.part")} />
          </Group>
        </Radio.Group>
        <RemoveButton name={catalog} onClick={onRemove} />
      </Group>
      {isPart && (
        <Provider value={client}>
          <PartFields value={value} onChange={onChange} />
        </Provider>
      )}
    </fieldset>
  );
}

function PartFields({ value, onChange }: Props) {
  const { t } = useTranslation("admin");
  const [{ data, error }] = useQuery({ query: MappedCatalogDocument });
  const containers = useEntitiesById(value.containers);
  return (
    <>
      <div className={classes.columns}>
        <EntityField
          label={t("workspaces.containers")}
          many
          roles={CONTAINER_ROLES}
          value={containers}
          onChange={(chosen) => onChange({ ...value, containers: chosen.map(({ id }) => id) })}
        />
        <NamesField
          label={t("workspaces.sources")}
          choices={data?.sources.map(({ name, address }) => ({ name, note: address }))}
          error={error}
          value={value.sources}
          onChange={(sources) => onChange({ ...value, sources })}
        />
      </div>
      {isWhole(value) && <Muted>{t("workspaces.chooseSome")}</Muted>}
      {data?.catalog?.isOpen && <p className={classes.sentence}>{t("workspaces.isOpen")}</p>}
    </>
  );
}
