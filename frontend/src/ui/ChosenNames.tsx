import { Input } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./ChosenNames.module.css";
import { RemoveButton } from "./RemoveButton";

export type NamesProps = {
  label: string;
  description?: string;
  value: string[];
  onChange: (names: string[]) => void;
};

type Props = NamesProps & { titleOf?: (name: string) => string; children: ReactNode };

/** A form's field whose value is names. Its child is the picker that adds one. */
export function ChosenNames({ label, description, value, onChange, titleOf, children }: Props) {
  return (
    <Input.Wrapper label={label} labelElement="div" description={description}>
      <div className={classes.field}>
        {value.length > 0 && (
          <ul className={classes.chosen}>
            {value.map((name) => (
              <li key={name}>
                <span>{titleOf?.(name) ?? name}</span>
                <RemoveButton
                  name={titleOf?.(name) ?? name}
                  onClick={() => onChange(value.filter((it) => it !== name))}
                />
              </li>
            ))}
          </ul>
        )}
        {children}
      </div>
    </Input.Wrapper>
  );
}
