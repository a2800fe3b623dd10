import { Input } from "@mantine/core";
import { useState } from "react";
import chips from "../../entity/EntityField.module.css";
import { RemoveButton } from "../../ui/RemoveButton";
import { OptionText, SearchSelect } from "../../ui/SearchSelect";
import { typeIcon } from "../categories";
import type { TypeSummary } from "../useTypes";

const MOST_OPTIONS = 100;

type Props = {
  label: string;
  description?: string;
  choices: TypeSummary[];
  value: string[];
  onChange: (names: string[]) => void;
};

export function TypeNamesField({ label, description, choices, value, onChange }: Props) {
  const [text, setText] = useState("");
  const wanted = text.trim().toLowerCase();
  const options = choices.filter(
    ({ name }) => !value.includes(name) && name.toLowerCase().includes(wanted),
  );
  if (wanted) options.sort((one, other) => one.name.length - other.name.length);
  return (
    <Input.Wrapper label={label} labelElement="div" description={description}>
      <div className={chips.field}>
        {value.length > 0 && (
          <ul className={chips.chosen}>
            {value.map((name) => (
              <li key={name}>
                <span>{name}</span>
                <RemoveButton
                  name={name}
                  onClick={() => onChange(value.filter((it) => it !== name))}
                />
              </li>
            ))}
          </ul>
        )}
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
      </div>
    </Input.Wrapper>
  );
}
