import { Button, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { EnumElementInput } from "../../gql/graphql";
import { RemoveButton } from "../../ui/RemoveButton";
import { FieldGroup } from "../FormPage";
import classes from "../types.module.css";
import { type Keyed, nextKey } from "./draft";

type Element = Keyed<EnumElementInput>;

export function ElementRows({
  rows,
  onChange,
}: {
  rows: Element[];
  onChange: (rows: Element[]) => void;
}) {
  const { t } = useTranslation();
  const [addedKey, setAddedKey] = useState<number>();
  function add() {
    const key = nextKey(rows);
    const ordinal = Math.max(-1, ...rows.map((row) => row.ordinal ?? 0)) + 1;
    setAddedKey(key);
    onChange([...rows, { key, value: "", ordinal }]);
  }
  return (
    <FieldGroup title={t("types.elements")}>
      {rows.map((row, index) => {
        const label = t("types.element.numbered", { number: index + 1 });
        const change = (fields: Partial<Element>) =>
          onChange(rows.with(index, { ...row, ...fields }));
        return (
          <fieldset key={row.key} className={classes.row} aria-label={label}>
            <div className={classes.line}>
              <TextInput
                label={t("types.element.value")}
                required
                autoFocus={row.key === addedKey}
                value={row.value}
                onChange={(event) => change({ value: event.currentTarget.value })}
              />
              <div data-grows>
                <TextInput
                  label={t("browse.meaning")}
                  value={row.description ?? ""}
                  onChange={(event) => change({ description: event.currentTarget.value || null })}
                />
              </div>
              <TextInput
                label={t("types.element.ordinal")}
                type="number"
                w={88}
                value={row.ordinal ?? 0}
                onChange={(event) => change({ ordinal: Number(event.currentTarget.value) })}
              />
              <div className={classes.controls}>
                <RemoveButton
                  name={row.value || label}
                  onClick={() => onChange(rows.toSpliced(index, 1))}
                />
              </div>
            </div>
          </fieldset>
        );
      })}
      <div>
        <Button variant="default" leftSection={<Plus />} onClick={add}>
          {t("types.element.add")}
        </Button>
      </div>
    </FieldGroup>
  );
}
