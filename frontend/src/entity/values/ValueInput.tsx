import { Input, NativeSelect, Textarea, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../../gql";
import { describeError } from "../../ui/describeError";
import { RemoveButton } from "../../ui/RemoveButton";
import { InlineError } from "../../ui/States";
import { TimeInput } from "../../ui/TimeInput";
import { EntityPicker } from "../EntityPicker";
import { AttributeFields } from "./AttributeFields";
import { ListInput, MapInput } from "./CollectionInputs";
import { ValueView } from "./ValueView";
import classes from "./values.module.css";
import { asValues, peel } from "./valueTypes";

export type ValueInputProps = {
  typeName: string;
  look: { label?: string; "aria-label"?: string; description?: string | null; required?: boolean };
  value: unknown;
  onChange: (value: unknown) => void;
};

const WHOLE_NUMBERS = ["byte", "short", "int"];
const FRACTIONS = ["float", "double"];
/** These stay text, since a JavaScript number would lose digits. */
const DIGIT_PATTERNS: Record<string, string> = {
  long: "-?\\d+",
  biginteger: "-?\\d+",
  bigdecimal: "-?\\d+(\\.\\d+)?([eE][+\\-]?\\d+)?",
};

export function ValueInput(props: ValueInputProps) {
  const { t } = useTranslation();
  const { typeName, look, value, onChange } = props;
  const { key, item } = peel(typeName);
  if (item)
    return key ? <MapInput {...props} typeName={item} /> : <ListInput {...props} typeName={item} />;

  const text = String(value ?? "");
  const plain = {
    ...look,
    value: text,
    onChange: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  if (typeName === "string") return <Textarea {...plain} autosize maxRows={10} />;
  if (typeName === "date") return <TimeInput {...look} value={text || null} onChange={onChange} />;
  if (Object.hasOwn(DIGIT_PATTERNS, typeName)) {
    return <TextInput {...plain} inputMode="decimal" pattern={DIGIT_PATTERNS[typeName]} />;
  }
  if (WHOLE_NUMBERS.includes(typeName) || FRACTIONS.includes(typeName)) {
    return (
      <TextInput
        {...look}
        type="number"
        step={FRACTIONS.includes(typeName) ? "any" : 1}
        value={typeof value === "number" ? value : ""}
        onChange={({ currentTarget }) =>
          onChange(currentTarget.value === "" ? null : currentTarget.valueAsNumber)
        }
      />
    );
  }
  if (typeName === "boolean") {
    const choices = [
      { value: "", label: t("values.unset") },
      { value: "true", label: t("values.yes") },
      { value: "false", label: t("values.no") },
    ];
    return (
      <NativeSelect
        {...plain}
        data={choices}
        onChange={({ currentTarget }) =>
          onChange(currentTarget.value === "" ? null : currentTarget.value === "true")
        }
      />
    );
  }
  return <DefinedInput {...props} />;
}

const ValueTypeDocument = graphql(`
  query ValueType($name: String!) {
    type(name: $name) { name category elements { value } allAttributes { ...AttributeField } }
  }
`);

/** An enum, a struct, or the id of an entity. */
function DefinedInput({ typeName, look, value, onChange }: ValueInputProps) {
  const { t } = useTranslation();
  const [{ data, error }] = useQuery({ query: ValueTypeDocument, variables: { name: typeName } });
  const type = data?.type;
  if (error) return <InlineError>{describeError(error, t)}</InlineError>;
  if (!type) return <TextInput {...look} disabled />;
  if (type.category === "ENUM") {
    const choices = type.elements.map(({ value }) => ({ value, label: value }));
    return (
      <NativeSelect
        {...look}
        data={[{ value: "", label: t("values.unset") }, ...choices]}
        value={String(value ?? "")}
        onChange={({ currentTarget }) => onChange(currentTarget.value || null)}
      />
    );
  }
  const label = look.label ?? look["aria-label"] ?? "";
  // An optional struct that is left empty needs none of its own required attributes.
  const isNeeded = look.required || Object.values(asValues(value)).some(Boolean);
  return (
    <Input.Wrapper {...look} labelElement="div" role="group" aria-label={label}>
      <div className={classes.nested}>
        {type.category === "STRUCT" ? (
          <AttributeFields
            definitions={type.allAttributes.map((it) => ({
              ...it,
              required: it.required && isNeeded,
            }))}
            values={asValues(value)}
            onChange={onChange}
          />
        ) : (
          <>
            {Boolean(value) && (
              <div>
                <ValueView value={value} />
                <RemoveButton name={label} onClick={() => onChange(null)} />
              </div>
            )}
            <EntityPicker
              label={label}
              hideLabel
              types={[typeName]}
              onPick={({ id }) => onChange(id)}
            />
          </>
        )}
      </div>
    </Input.Wrapper>
  );
}
