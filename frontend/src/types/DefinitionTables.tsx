import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Count } from "../ui/Count";
import tables from "../ui/table.module.css";
import { TypeLinks } from "./DefinitionFacts";
import type { Definition } from "./definition";
import { typeDescription } from "./descriptions";
import classes from "./types.module.css";
import { describeValueType } from "./valueKinds";

type TableProps = {
  title: string;
  columns: string[];
  rows: { name: string; cells: ReactNode[] }[];
  startsOpen?: boolean;
};

function Table({ title, columns, rows, startsOpen = true }: TableProps) {
  const { t } = useTranslation();
  if (rows.length === 0) return null;
  const filled = [...columns.entries()].filter(([index]) =>
    rows.some(({ cells }) => (cells[index] ?? "") !== ""),
  );
  return (
    <details className={classes.section} open={startsOpen}>
      <summary>
        <h2>{title}</h2> <Count value={rows.length} />
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={tables.scroller} tabIndex={0}>
        <table className={tables.table} aria-label={title}>
          <thead>
            <tr>
              {[t("actions.name"), ...filled.map(([, column]) => column)].map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, cells }) => (
              <tr key={name}>
                <th scope="row">
                  <code>{name}</code>
                </th>
                {filled.map(([index, column]) => (
                  <td key={column}>{cells[index]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}

const listed = (...notes: (string | false | null | undefined)[]) =>
  notes.filter(Boolean).join(" · ");

export function DefinitionTables({ type }: { type: Definition }) {
  const { t, i18n } = useTranslation();
  const { attributes, allAttributes, links, elements, relationship } = type;
  const own = new Set(attributes.map(({ name }) => name));
  const attributeColumns = [t("types.attribute.type"), t("types.rules"), t("browse.meaning")];
  const attributeRow = (it: Definition["allAttributes"][number]) => ({
    name: it.name,
    cells: [
      describeValueType(it.typeName, t),
      listed(
        it.required && t("types.attribute.required"),
        it.unique && t("types.attribute.unique"),
        it.default && t("types.defaultsTo", { value: it.default }),
      ),
      typeDescription(it, i18n.language),
    ],
  });
  const ends = relationship
    ? [
        { end: relationship.one, far: relationship.two },
        { end: relationship.two, far: relationship.one },
      ]
    : [];
  const howMany = (many: boolean) => t(many ? "types.many" : "types.one");

  return (
    <>
      <Table
        title={t("types.relationship.ends")}
        columns={[t("types.linkFrom"), t("types.linkTo"), t("types.rules")]}
        rows={ends.map(({ end, far }) => ({
          name: `${end.typeName}.${end.name}`,
          cells: [
            <TypeLinks key="from" of={[{ name: end.typeName }]} />,
            <TypeLinks key="to" of={[{ name: far.typeName }]} />,
            listed(howMany(end.cardinality !== "SINGLE"), end.container && t("types.holds")),
          ],
        }))}
      />
      <Table
        title={t("types.elements")}
        columns={[t("types.element.ordinal"), t("browse.meaning")]}
        rows={elements.map((it) => ({ name: it.value, cells: [it.ordinal, it.description] }))}
      />
      <Table
        title={t("types.attributes")}
        columns={attributeColumns}
        rows={attributes.map(attributeRow)}
      />
      <Table
        title={t("types.inherited")}
        columns={attributeColumns}
        rows={allAttributes.filter(({ name }) => !own.has(name)).map(attributeRow)}
        startsOpen={false}
      />
      <Table
        title={t("types.links")}
        columns={[t("types.linkTo"), t("types.rules")]}
        rows={links.map(({ name, targets, many, required, owns }) => ({
          name,
          cells: [
            <TypeLinks key="to" of={targets} />,
            listed(
              howMany(many),
              required && t("types.attribute.required"),
              owns && t("types.attribute.owned"),
            ),
          ],
        }))}
        startsOpen={false}
      />
    </>
  );
}
