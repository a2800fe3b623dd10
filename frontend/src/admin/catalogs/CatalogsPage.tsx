import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { DEFAULT_CATALOG, prefixOf } from "../../address/catalogPrefix";
import { usePagedList } from "../../api/usePagedList";
import { useViewer } from "../../session/useAbilities";
import { Paged } from "../../ui/Paged";
import { Row, RowAction, Rows } from "../../ui/Rows";
import { ToneChip } from "../../ui/ToneChip";
import { limitNotes } from "../limits";
import { FilteredOut, NameFilter, useNameFilter } from "../NameFilter";
import { EditAction } from "../RowActions";
import { Section } from "../Section";
import { CatalogDialog } from "./CatalogDialog";
import { DeleteCatalogDialog } from "./DeleteCatalogDialog";
import { type Catalog, CatalogsDocument } from "./documents";

export function CatalogsPage() {
  const { t } = useTranslation("admin");
  const list = usePagedList(CatalogsDocument, { text: useNameFilter() }, (data) => data.catalogs);
  const [dialog, setDialog] = useState<{ catalog?: Catalog }>();
  const [doomed, setDoomed] = useState<string>();
  return (
    <Section
      title={t("catalogs.title")}
      lead={t("catalogs.lead")}
      filter={<NameFilter label={t("catalogs.find")} />}
      add={{ label: t("catalogs.add"), onClick: () => setDialog({}) }}
    >
      <Paged list={list}>
        {(catalogs) =>
          catalogs.length === 0 ? (
            <FilteredOut />
          ) : (
            <Rows label={t("catalogs.title")}>
              {catalogs.map((catalog) => (
                <CatalogRow
                  key={catalog.name}
                  catalog={catalog}
                  onEdit={() => setDialog({ catalog })}
                  onDelete={() => setDoomed(catalog.name)}
                />
              ))}
            </Rows>
          )
        }
      </Paged>
      {dialog && <CatalogDialog {...dialog} onClose={() => setDialog(undefined)} />}
      {doomed && <DeleteCatalogDialog name={doomed} onClose={() => setDoomed(undefined)} />}
    </Section>
  );
}

type RowProps = { catalog: Catalog; onEdit: () => void; onDelete: () => void };

function CatalogRow({ catalog, onEdit, onDelete }: RowProps) {
  const { t } = useTranslation("admin");
  const { name, description, isOpen } = catalog;
  const isCurrent = useViewer().catalogName === name;
  return (
    <Row
      name={<a href={`${prefixOf(name)}/`}>{name}</a>}
      badges={
        <>
          <ToneChip>{t(isOpen ? "catalogs.open" : "catalogs.closed")}</ToneChip>
          {isCurrent && <ToneChip tone="good">{t("catalogs.current")}</ToneChip>}
        </>
      }
      text={description}
      notes={limitNotes(catalog, t)}
    >
      <EditAction name={name} onClick={onEdit} />
      {name !== DEFAULT_CATALOG && (
        <RowAction icon={Trash2} label={t("actions.deleteNamed", { name })} onClick={onDelete} />
      )}
    </Row>
  );
}
