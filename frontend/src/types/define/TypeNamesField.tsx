import { useState } from "react";
import { ChosenNames, type NamesProps } from "../../ui/ChosenNames";
import { OptionText, SearchSelect } from "../../ui/SearchSelect";
import { typeIcon } from "../categories";
import type { TypeSummary } from "../useTypes";

const MOST_OPTIONS = 100;

type Props = NamesProps & { choices: TypeSummary[] };

export function TypeNamesField({ label, description, choices, value, onChange }: Props) {
  const [text, setText] = useState("");
  const wanted = text.trim().toLowerCase();
  const options = choices.filter(
    ({ name }) => !value.includes(name) && name.toLowerCase().includes(wanted),
  );
  if (wanted) options.sort((one, other) => one.name.length - other.name.length);
  return (
    <ChosenNames {...{ label, description, value, onChange }}>
      <SearchSelect
        label={label}
        hideLabel
        text={text}
        onType={setText}
        options={options.slice(0, MOST_OPTIONS)}
        keyOf={({ name }) => name}
        draw={(type) => {
          const Icon = typeIcon(type);
          return <OptionText icon={<Icon />} name={type.name} note={type.description} />;
        }}
        onPick={({ name }) => {
          setText("");
          onChange([...value, name]);
        }}
      />
    </ChosenNames>
  );
}
