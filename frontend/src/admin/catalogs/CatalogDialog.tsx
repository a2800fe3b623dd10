import { Switch } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import { FormDialog } from "../../ui/FormDialog";
import classes from "../admin.module.css";
import { LimitInput } from "../fields/LimitInput";
import { DescriptionInput, NameInput } from "../fields/TextFields";
import { useDraft } from "../useDraft";
import type { Catalog } from "./documents";

// With the catalog in its answer, the cache reads the switcher's list again.
const CreateDocument = graphql(`
  mutation CreateCatalog($name: String!, $change: CatalogChange!) {
    catalogCreate(name: $name, settings: $change) { catalog { name } userErrors { ...Mistake } }
  }
`);

const UpdateDocument = graphql(`
  mutation UpdateCatalog($name: String!, $change: CatalogChange!) {
    catalogUpdate(name: $name, change: $change) { userErrors { ...Mistake } }
  }
`);

const draftOf = (catalog: Catalog | undefined) => ({
  name: catalog?.name ?? "",
  description: catalog?.description ?? "",
  isOpen: catalog?.isOpen ?? false,
  entityLimit: catalog?.entityLimit ?? 0,
  requestLimit: catalog?.requestLimit ?? 0,
});

export function CatalogDialog({ catalog, onClose }: { catalog?: Catalog; onClose: () => void }) {
  const { t } = useTranslation("admin");
  const { draft, change, form } = useDraft(draftOf(catalog), onClose);
  const write = ({ name, ...change }: typeof draft) =>
    catalog ? send(UpdateDocument, { name, change }) : send(CreateDocument, { name, change });
  return (
    <FormDialog
      title={catalog ? t("actions.editNamed", { name: catalog.name }) : t("catalogs.add")}
      {...form(write)}
    >
      {!catalog && (
        <NameInput
          description={t("catalogs.nameHint")}
          value={draft.name}
          onChange={(name) => change({ name })}
        />
      )}
      <DescriptionInput
        value={draft.description}
        onChange={(description) => change({ description })}
      />
      <Switch
        label={t("catalogs.isOpen")}
        description={t("catalogs.isOpenHint")}
        checked={draft.isOpen}
        onChange={(event) => change({ isOpen: event.currentTarget.checked })}
      />
      <div className={classes.columns}>
        <LimitInput
          label={t("limits.entityLimit")}
          value={draft.entityLimit}
          onChange={(entityLimit) => change({ entityLimit })}
        />
        <LimitInput
          label={t("limits.requestLimit")}
          value={draft.requestLimit}
          onChange={(requestLimit) => change({ requestLimit })}
        />
      </div>
    </FormDialog>
  );
}
