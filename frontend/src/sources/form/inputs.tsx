import { NativeSelect, TextInput, type TextInputProps } from "@mantine/core";
import type { Address } from "./address";
import type { SourceForm } from "./useSourceForm";

type Bound = { form: SourceForm; name: Exclude<keyof Address, "kind"> };

/** A part of the address that is typed. */
export function AddressInput({ form, name, ...look }: Bound & Omit<TextInputProps, "form">) {
  return (
    <TextInput
      autoComplete="off"
      spellCheck={false}
      {...look}
      value={form.connection[name]}
      onChange={(event) => form.changeConnection({ [name]: event.target.value })}
    />
  );
}

type ChoiceProps<Value> = Bound & {
  label: string;
  /** The first is the default. */
  values: readonly Value[];
  labelOf: (value: Value) => string;
};

/** An option of the address that is one of a few values. */
export function AddressChoice<Value extends string>(props: ChoiceProps<Value>) {
  const { form, name, label, values, labelOf } = props;
  return (
    <NativeSelect
      label={label}
      data={values.map((value) => ({ value, label: labelOf(value) }))}
      value={values.find((value) => value === form.connection[name]) ?? values[0]}
      onChange={(event) => form.changeConnection({ [name]: event.target.value })}
    />
  );
}
