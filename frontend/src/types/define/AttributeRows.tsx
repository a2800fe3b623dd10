import { ActionIcon, Button, Checkbox, Group, TextInput } from "@mantine/core";
import { Plus, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { peel } from "../../entity/values/valueTypes";
import type { AttributeDefinitionInput, TypeCategory } from "../../gql/graphql";
import { RemoveButton } from "../../ui/RemoveButton";
import { FieldGroup } from "../FormPage";
import classes from "../types.module.css";
import type { TypeSummary } from "../useTypes";
import { coreOf } from "../valueKinds";
import { type Keyed, nextKey, retyped } from "./draft";
import { TypeNamesField } from "./TypeNamesField";
import { ValueTypeSelect } from "./ValueTypeSelect";

type Attribute = Keyed<AttributeDefinitionInput>;
type Context = { category: TypeCategory; types: TypeSummary[] };

type Props = Context & { rows: Attribute[]; onChange: (rows: Attribute[]) => void };

export function AttributeRows({ rows, onChange, ...context }: Props) {
  const { t } = useTranslation();
  const [addedKey, setAddedKey] = useState<number>();
  function add() {
    const key = nextKey(rows);
    setAddedKey(key);
    onChange([...rows, { key, name: "", typeName: "string" }]);
  }
  return (
    <FieldGroup title={t("types.attributes")}>
      {rows.map((row, index) => (
        <Row
          key={row.key}
          {...context}
          row={row}
          label={t("types.attribute.numbered", { number: index + 1 })}
          isNew={row.key === addedKey}
          onChange={(next) => onChange(rows.with(index, next))}
          onRemove={() => onChange(rows.toSpliced(index, 1))}
        />
      ))}
      <div>
        <Button variant="default" leftSection={<Plus />} onClick={add}>
          {t("types.attribute.add")}
        </Button>
      </div>
    </FieldGroup>
  );
}

type RowProps = Context & { row: Attribute; onChange: (row: Attribute) => void };

function Row(props: RowProps & { label: string; isNew: boolean; onRemove: () => void }) {
  const { t } = useTranslation();
  const { row, label, types, onChange } = props;
  const [unfolded, setUnfolded] = useState(false);
  return (
    <fieldset className={classes.row} aria-label={label}>
      <div className={classes.line}>
        <div data-grows>
          <TextInput
            label={t("actions.name")}
            required
            autoFocus={props.isNew}
            value={row.name}
            onChange={(event) => onChange({ ...row, name: event.currentTarget.value })}
          />
        </div>
        <ValueTypeSelect
          label={t("types.attribute.type")}
          types={types}
          value={row.typeName}
          onChange={(typeName) => onChange(retyped(row, typeName))}
        />
        <div className={classes.controls}>
          <Checkbox
            label={t("types.attribute.required")}
            checked={row.required ?? false}
            onChange={(event) => onChange({ ...row, required: event.currentTarget.checked })}
          />
          <ActionIcon
            aria-label={t("types.attribute.more")}
            title={t("types.attribute.more")}
            aria-expanded={unfolded}
            onClick={() => setUnfolded(!unfolded)}
          >
            <SlidersHorizontal />
          </ActionIcon>
          <RemoveButton name={row.name || label} onClick={props.onRemove} />
        </div>
      </div>
      {unfolded && <Settings {...props} />}
    </fieldset>
  );
}

/** Only the rules that suit the attribute's type. */
function Settings({ row, category, types, onChange }: RowProps) {
  const { t } = useTranslation();
  const entityTypes = types.filter((type) => type.category === "ENTITY");
  const core = coreOf(row.typeName);
  const { outer, item } = peel(row.typeName);
  const isList = outer === "array<>";
  const isLink = entityTypes.some(({ name }) => name === core);
  const isPlain = !item && !isLink;
  const isOfEntity = category === "ENTITY";

  const text = (field: "description" | "default" | "inverse") => (
    <TextInput
      label={t(`types.attribute.${field}`)}
      value={row[field] ?? ""}
      onChange={(event) => onChange({ ...row, [field]: event.currentTarget.value || null })}
    />
  );
  const number = (field: "maxLength" | "minCount" | "maxCount") => (
    <TextInput
      label={t(`types.attribute.${field}`)}
      type="number"
      min={0}
      value={row[field] ?? ""}
      onChange={({ currentTarget: { value } }) =>
        onChange({ ...row, [field]: value === "" ? null : Number(value) })
      }
    />
  );
  const flag = (field: "unique" | "owned" | "soft") => (
    <Checkbox
      label={t(`types.attribute.${field}`)}
      checked={row[field] ?? false}
      onChange={(event) => onChange({ ...row, [field]: event.currentTarget.checked })}
    />
  );

  return (
    <>
      {text("description")}
      <div className={classes.columns}>
        {isPlain && text("default")}
        {core === "string" && number("maxLength")}
        {isList && number("minCount")}
        {isList && number("maxCount")}
        {isLink && isOfEntity && text("inverse")}
      </div>
      <Group gap="lg">
        {isPlain && isOfEntity && flag("unique")}
        {isList && (
          <Checkbox
            label={t("types.attribute.set")}
            checked={row.cardinality === "SET"}
            onChange={({ currentTarget }) =>
              onChange({ ...row, cardinality: currentTarget.checked ? "SET" : "LIST" })
            }
          />
        )}
        {isLink && isOfEntity && flag("owned")}
        {isLink && flag("soft")}
      </Group>
      {category === "BUSINESS_METADATA" && (
        <TypeNamesField
          label={t("types.entityTypes")}
          description={t("types.entityTypesHint")}
          choices={entityTypes}
          value={row.entityTypes ?? []}
          onChange={(entityTypes) => onChange({ ...row, entityTypes })}
        />
      )}
    </>
  );
}
