import { TextInput, type TextInputProps } from "@mantine/core";
import { useState } from "react";
import { fromLocalInput, toLocalInput } from "./localTime";

type Props = Omit<TextInputProps, "value" | "onChange"> & {
  /** RFC 3339. */
  value: string | null | undefined;
  onChange: (moment: string | null) => void;
};

/** The browser's own picker of a date and a time. */
export function TimeInput({ value, onChange, ...props }: Props) {
  // A year that is half typed, such as 0002, would not survive the trip through a time zone.
  const [typed, setTyped] = useState("");
  return (
    <TextInput
      type="datetime-local"
      max="9999-12-31T23:59"
      {...props}
      value={fromLocalInput(typed) === (value ?? null) ? typed : toLocalInput(value)}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(fromLocalInput(currentTarget.value));
      }}
    />
  );
}
