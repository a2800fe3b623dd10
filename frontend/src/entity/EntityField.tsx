import { Input } from "@mantine/core";
import { useTranslation } from "react-i18next";
import classes from "../ui/ChosenNames.module.css";
import { RemoveButton } from "../ui/RemoveButton";
import { RoleIcon } from "./EntityLink";
import { EntityPicker, type EntityScope, type PickedEntity } from "./EntityPicker";
import { titleOf } from "./labels";

type Props = EntityScope & {
  label: string;
  description?: string | null;
  required?: boolean;
  /** Without it, a new choice takes the place of the old. */
  many?: boolean;
  value: PickedEntity[];
  onChange: (entities: PickedEntity[]) => void;
};

/** A form's field whose value is entities. */
export function EntityField(props: Props) {
  const { t } = useTranslation();
  const { label, many, value, onChange, roles, types, exclude = [] } = props;
  return (
    <Input.Wrapper
      label={label}
      labelElement="div"
      description={props.description}
      required={props.required}
    >
      <div className={classes.field}>
        {value.length > 0 && (
          <ul className={classes.chosen}>
            {value.map((entity) => (
              <li key={entity.id}>
                <RoleIcon of={entity.role} size={14} />
                <span>{titleOf(entity)}</span>
                <RemoveButton
                  name={titleOf(entity)}
                  onClick={() => onChange(value.filter(({ id }) => id !== entity.id))}
                />
              </li>
            ))}
          </ul>
        )}
        <EntityPicker
          label={label}
          hideLabel
          placeholder={!many && value.length > 0 ? t("picker.replace") : undefined}
          roles={roles}
          types={types}
          exclude={[...exclude, ...value.map(({ id }) => id)]}
          onPick={(entity) => onChange(many ? [...value, entity] : [entity])}
        />
      </div>
    </Input.Wrapper>
  );
}
