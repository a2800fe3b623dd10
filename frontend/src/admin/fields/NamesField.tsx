import { useState } from "react";
import { useTranslation } from "react-i18next";
import { ChosenNames, type NamesProps } from "../../ui/ChosenNames";
import { describeError } from "../../ui/describeError";
import { OptionText, SearchSelect } from "../../ui/SearchSelect";

const MOST_OPTIONS = 100;

export type Choice = { name: string; title?: string; note?: string | null };

type Props = NamesProps & {
  /** Undefined until they have arrived. */
  choices: Choice[] | undefined;
  error?: unknown;
  loading?: boolean;
  /** For choices that the server narrows. */
  onType?: (text: string) => void;
};

const titleOf = ({ name, title }: Choice) => title ?? name;

/** Some names out of a list. */
export function NamesField({ choices, error, loading, onType, ...field }: Props) {
  const { t } = useTranslation();
  const { label, value, onChange } = field;
  const [text, setText] = useState("");
  const wanted = text.trim().toLowerCase();
  const options = choices?.filter(
    ({ name, title = "" }) =>
      !value.includes(name) && [name, title].some((it) => it.toLowerCase().includes(wanted)),
  );
  // Of the names that hold the text, the shortest is the nearest to it.
  if (wanted) options?.sort((one, other) => titleOf(one).length - titleOf(other).length);

  function type(typed: string) {
    setText(typed);
    onType?.(typed.trim());
  }

  return (
    <ChosenNames
      {...field}
      titleOf={(name) => titleOf(choices?.find((it) => it.name === name) ?? { name })}
    >
      <SearchSelect
        label={label}
        hideLabel
        text={text}
        onType={type}
        options={options?.slice(0, MOST_OPTIONS)}
        loading={loading}
        problem={error ? describeError(error, t) : undefined}
        keyOf={({ name }) => name}
        draw={(choice) => <OptionText icon={null} name={titleOf(choice)} note={choice.note} />}
        onPick={({ name }) => {
          type("");
          onChange([...value, name]);
        }}
      />
    </ChosenNames>
  );
}
