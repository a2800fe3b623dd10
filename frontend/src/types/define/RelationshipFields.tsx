import { Checkbox, Group, NativeSelect, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { EndDefinitionInput, RelationshipDefinitionInput } from "../../gql/graphql";
import { FieldGroup } from "../FormPage";
import classes from "../types.module.css";
import type { TypeSummary } from "../useTypes";

const KINDS = ["ASSOCIATION", "AGGREGATION", "COMPOSITION"] as const;
const PROPAGATIONS = ["NONE", "ONE_TO_TWO", "TWO_TO_ONE", "BOTH"] as const;
const ENDS = ["one", "two"] as const;

type Relationship = RelationshipDefinitionInput;

/** An association has no container, and the other kinds have exactly one. */
function withContainer(value: Relationship, end: "one" | "two" | undefined): Relationship {
  const settled = (it: "one" | "two"): EndDefinitionInput => ({
    ...value[it],
    container: it === end,
    // What cannot be without its container has only one.
    cardinality: value.kind === "COMPOSITION" && it !== end ? "SINGLE" : value[it].cardinality,
  });
  return { ...value, one: settled("one"), two: settled("two") };
}

type Props = {
  choices: TypeSummary[];
  value: Relationship;
  onChange: (value: Relationship) => void;
};

export function RelationshipFields({ choices, value, onChange }: Props) {
  const { t } = useTranslation();
  const names = {
    one: value.one.typeName || t("types.relationship.one"),
    two: value.two.typeName || t("types.relationship.two"),
  };
  const container = value.two.container ? "two" : "one";
  return (
    <FieldGroup title={t("types.relationship.ends")}>
      {ENDS.map((end) => {
        const own = value[end];
        const change = (fields: Partial<EndDefinitionInput>) =>
          onChange({ ...value, [end]: { ...own, ...fields } });
        return (
          <fieldset key={end} className={classes.row} aria-label={t(`types.relationship.${end}`)}>
            <div className={classes.columns}>
              <NativeSelect
                label={t(`types.relationship.${end}`)}
                required
                data={["", ...choices.map(({ name }) => name)]}
                value={own.typeName}
                onChange={(event) => change({ typeName: event.currentTarget.value })}
              />
              <TextInput
                label={t("types.relationship.name")}
                required
                value={own.name}
                onChange={(event) => change({ name: event.currentTarget.value })}
              />
              <TextInput
                label={t("browse.meaning")}
                value={own.description ?? ""}
                onChange={(event) => change({ description: event.currentTarget.value || null })}
              />
            </div>
            <Group gap="lg">
              <Checkbox
                label={t("types.relationship.many")}
                checked={own.cardinality === "SET"}
                onChange={({ currentTarget }) =>
                  change({ cardinality: currentTarget.checked ? "SET" : "SINGLE" })
                }
              />
              {value.kind !== "ASSOCIATION" && (
                <Checkbox
                  label={t("types.holds")}
                  checked={container === end}
                  onChange={() =>
                    onChange(withContainer(value, container === "one" ? "two" : "one"))
                  }
                />
              )}
            </Group>
          </fieldset>
        );
      })}
      <div className={classes.columns}>
        <NativeSelect
          label={t("types.relationship.kind")}
          data={KINDS.map((value) => ({ value, label: t(`types.relationship.kinds.${value}`) }))}
          value={value.kind}
          onChange={({ currentTarget }) => {
            const kind = KINDS[currentTarget.selectedIndex];
            onChange(
              withContainer({ ...value, kind }, kind === "ASSOCIATION" ? undefined : container),
            );
          }}
        />
        <NativeSelect
          label={t("types.relationship.propagation")}
          data={PROPAGATIONS.map((value) => ({
            value,
            label: t(`types.relationship.propagations.${value}`, names),
          }))}
          value={value.propagation}
          onChange={({ currentTarget }) =>
            onChange({ ...value, propagation: PROPAGATIONS[currentTarget.selectedIndex] })
          }
        />
      </div>
    </FieldGroup>
  );
}
