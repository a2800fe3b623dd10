import { Input, TextInput } from "@mantine/core";
import { randomId } from "@mantine/hooks";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { AddButton } from "../../ui/AddButton";
import { RemoveButton } from "../../ui/RemoveButton";
import { ValueInput, type ValueInputProps } from "./ValueInput";
import classes from "./values.module.css";
import { asValues } from "./valueTypes";

type Row = { id: string; key: string; value: unknown };

/** `typeName` is that of the items. */
export function ListInput({ value, onChange, ...props }: ValueInputProps) {
  return (
    <Rows
      {...props}
      entries={Object.entries(Array.isArray(value) ? value : [])}
      onChange={(rows) => onChange(rows.map((row) => row.value))}
    />
  );
}

/** `typeName` is that of the values. */
export function MapInput({ value, onChange, ...props }: ValueInputProps) {
  return (
    <Rows
      {...props}
      keyed
      entries={Object.entries(asValues(value))}
      onChange={(rows) => onChange(Object.fromEntries(rows.map((row) => [row.key, row.value])))}
    />
  );
}

type RowsProps = Pick<ValueInputProps, "typeName" | "look"> & {
  keyed?: boolean;
  entries: [string, unknown][];
  onChange: (rows: Row[]) => void;
};

/** Keeps its own rows, since two keys may be alike for a moment while one is typed. */
function Rows({ typeName, look, keyed, entries, onChange }: RowsProps) {
  const { t } = useTranslation();
  const [rows, setRows] = useState(() =>
    entries.map(([key, value]): Row => ({ id: randomId(), key, value })),
  );
  const label = look.label ?? look["aria-label"] ?? "";

  function update(next: Row[]) {
    setRows(next);
    onChange(next);
  }
  const edit = (row: Row, change: Partial<Row>) =>
    update(rows.map((it) => (it === row ? { ...row, ...change } : it)));

  return (
    <Input.Wrapper {...look} labelElement="div" role="group" aria-label={label}>
      <div className={classes.rows}>
        {rows.map((row, position) => {
          const name = t("values.item", { label, number: position + 1 });
          const isRepeated = rows.findIndex(({ key }) => key === row.key) < position;
          return (
            <div key={row.id} className={classes.row}>
              {keyed && (
                <TextInput
                  aria-label={t("values.keyOf", { name })}
                  placeholder={t("values.key")}
                  required
                  ref={(input) => input?.setCustomValidity(isRepeated ? t("values.repeated") : "")}
                  value={row.key}
                  onChange={(event) => edit(row, { key: event.currentTarget.value })}
                />
              )}
              <ValueInput
                typeName={typeName}
                look={{ "aria-label": name }}
                value={row.value}
                onChange={(value) => edit(row, { value })}
              />
              <RemoveButton name={name} onClick={() => update(rows.filter((it) => it !== row))} />
            </div>
          );
        })}
        <AddButton
          label={t("values.addTo", { label })}
          onClick={() => update([...rows, { id: randomId(), key: "", value: null }])}
        />
      </div>
    </Input.Wrapper>
  );
}
