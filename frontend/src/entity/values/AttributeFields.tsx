import { Input, Stack } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { graphql } from "../../gql";
import type { AttributeFieldFragment } from "../../gql/graphql";
import { fieldLabel } from "../fieldLabels";
import { Masked } from "../Masked";
import { ValueInput } from "./ValueInput";
import type { Values } from "./valueTypes";

graphql(`
  fragment AttributeField on AttributeDefinition { name typeName description required default }
`);

type Props = {
  definitions: AttributeFieldFragment[];
  /** As `Attribute.json` has them. Pass them through `changedValues` before they are sent. */
  values: Values;
  onChange: (values: Values) => void;
  /** The names of those that the viewer may not read, and so not edit. */
  masked?: string[];
};

/** An input for each attribute, chosen by its type. */
export function AttributeFields({ definitions, values, onChange, masked }: Props) {
  const { t } = useTranslation();
  return (
    <Stack gap="md">
      {definitions.map((definition) =>
        masked?.includes(definition.name) ? (
          <Input.Wrapper
            key={definition.name}
            label={fieldLabel(definition.name, t)}
            labelElement="div"
          >
            <p>
              <Masked />
            </p>
          </Input.Wrapper>
        ) : (
          <ValueInput
            key={definition.name}
            typeName={definition.typeName}
            look={{
              label: fieldLabel(definition.name, t),
              description: definition.description,
              required: definition.required && !definition.default,
            }}
            value={values[definition.name]}
            onChange={(value) => onChange({ ...values, [definition.name]: value })}
          />
        ),
      )}
    </Stack>
  );
}
