import { Combobox, Loader, TextInput, useCombobox } from "@mantine/core";
import { useId } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import classes from "./SearchSelect.module.css";
import { InlineError } from "./States";

export type SearchSelectLook = {
  label: string;
  placeholder?: string;
  /** The label is for screen readers alone. */
  hideLabel?: boolean;
  /** The options lie open under the box, as suits a popover or a dialog of its own. */
  inline?: boolean;
  autoFocus?: boolean;
  /** For a box that is narrower than its options. */
  listWidth?: number;
};

type Props<Option> = SearchSelectLook & {
  text: string;
  onType: (text: string) => void;
  /** Undefined until the first have arrived. */
  options: Option[] | undefined;
  /** The options are those of an earlier text, so Enter must not take one. */
  loading?: boolean;
  problem?: string;
  keyOf: (option: Option) => string;
  draw: (option: Option) => ReactNode;
  onPick: (option: Option) => void;
};

/** A box to type in, with options that arrows walk and Enter takes. */
export function SearchSelect<Option>(props: Props<Option>) {
  const { t } = useTranslation();
  const { label, inline, text, options, loading, problem, keyOf } = props;
  const combobox = useCombobox({ opened: inline || undefined });
  const { selectFirstOption, resetSelectedOption, dropdownOpened } = combobox;

  const listId = useId();
  const [activeKey, setActiveKey] = useState<string>();
  const activeIndex = options?.findIndex((it) => keyOf(it) === activeKey) ?? -1;

  const firstKey = options?.[0] && keyOf(options[0]);
  useEffect(() => {
    const takesFirst = text && firstKey && !loading;
    if (takesFirst) selectFirstOption();
    else resetSelectedOption();
    setActiveKey(takesFirst ? firstKey : undefined);
  }, [text, firstKey, loading, selectFirstOption, resetSelectedOption]);

  function pick(key: string) {
    const option = options?.find((it) => keyOf(it) === key);
    combobox.closeDropdown();
    if (option) props.onPick(option);
  }

  // Mantine's own ARIA attributes miss the first option, and keep Escape from a dialog.
  const input = (
    <TextInput
      label={props.hideLabel ? undefined : label}
      aria-label={label}
      role="combobox"
      aria-expanded={dropdownOpened}
      aria-controls={dropdownOpened ? listId : undefined}
      aria-activedescendant={
        dropdownOpened && activeIndex >= 0 ? `${listId}-${activeIndex}` : undefined
      }
      autoComplete="off"
      placeholder={props.placeholder ?? t("picker.placeholder")}
      autoFocus={props.autoFocus}
      data-autofocus={props.autoFocus || undefined}
      data-mantine-stop-propagation={(!inline && dropdownOpened) || undefined}
      leftSection={<Search />}
      rightSection={loading && <Loader size={14} />}
      value={text}
      onChange={(event) => {
        props.onType(event.currentTarget.value);
        combobox.openDropdown();
      }}
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      onKeyUp={() => {
        const active = options?.[combobox.getSelectedOptionIndex()];
        setActiveKey(active && keyOf(active));
      }}
      onClick={() => combobox.openDropdown()}
      onBlur={() => combobox.closeDropdown()}
    />
  );
  const list = (
    <>
      <Combobox.Options id={listId} className={classes.options} aria-label={label} tabIndex={-1}>
        {options?.map((option, index) => (
          <Combobox.Option
            key={keyOf(option)}
            id={`${listId}-${index}`}
            aria-selected={index === activeIndex}
            value={keyOf(option)}
            className={classes.option}
          >
            {props.draw(option)}
          </Combobox.Option>
        ))}
      </Combobox.Options>
      {problem && <InlineError>{problem}</InlineError>}
      {!problem && !options?.length && (
        <p className={classes.empty} role="status">
          {options ? t(text ? "picker.noMatch" : "picker.nothing") : t("states.loading")}
        </p>
      )}
    </>
  );

  return (
    <Combobox
      store={combobox}
      onOptionSubmit={pick}
      keepMounted={false}
      zIndex={340}
      position="bottom-start"
      // Options arrive after it opens, and may then fit only above.
      preventPositionChangeWhenVisible={false}
      width={props.listWidth ?? "target"}
    >
      {inline ? (
        <div className={classes.inline}>
          <Combobox.EventsTarget withAriaAttributes={false}>{input}</Combobox.EventsTarget>
          {list}
        </div>
      ) : (
        <>
          <Combobox.Target withAriaAttributes={false}>{input}</Combobox.Target>
          <Combobox.Dropdown>{list}</Combobox.Dropdown>
        </>
      )}
    </Combobox>
  );
}

/** The usual look of an option: an icon, a name, and a line that tells it from its namesakes. */
export function OptionText(props: { icon: ReactNode; name: ReactNode; note?: string | null }) {
  return (
    <>
      {props.icon}
      <span className={classes.text}>
        <span>{props.name}</span>
        {props.note && <small>{props.note}</small>}
      </span>
    </>
  );
}
