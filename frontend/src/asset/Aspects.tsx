import { Box, Button, Group, Menu } from "@mantine/core";
import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { fieldLabel } from "../entity/fieldLabels";
import { humanize } from "../entity/labels";
import { Masked } from "../entity/Masked";
import { maskedIn } from "../entity/masks";
import { ValueView } from "../entity/values/ValueView";
import { asValues, isBlank, type Values } from "../entity/values/valueTypes";
import { useEditable } from "../entity/viewpoint";
import { graphql } from "../gql";
import { Card } from "../ui/Card";
import { describeError } from "../ui/describeError";
import { Fact, Facts } from "../ui/Facts";
import { InlineError } from "../ui/States";
import { AspectDialog, PropertiesDialog } from "./AspectDialogs";
import { aspectsFor, lineOf } from "./aspectTypes";
import { useAsset } from "./assetQuery";

const AspectTypesDocument = graphql(`
  query AspectTypes {
    aspects: types(category: BUSINESS_METADATA) {
      nodes { name isBuiltIn description attributes { ...AttributeField entityTypes } }
    }
    entities: types(category: ENTITY) { nodes { name superTypes { name } } }
  }
`);

/** No type can have this name. */
const PROPERTIES = "$properties";

/** The asset's business metadata and free properties, a card each. */
export function Aspects() {
  const { t } = useTranslation();
  const asset = useAsset();
  const editable = useEditable();
  const [edited, setEdited] = useState<string>();
  const [{ data, error }] = useQuery({
    query: AspectTypesDocument,
    pause: !editable && asset.maskedAttributes.length === 0,
  });
  const types = data
    ? aspectsFor(data.aspects.nodes, lineOf(asset.typeName, data.entities.nodes))
    : [];
  const properties = Object.fromEntries(asset.properties.map(({ key, value }) => [key, value]));
  const names = new Set([...asset.aspects.map((it) => it.typeName), ...types.map((it) => it.name)]);
  const masksProperties = asset.maskedAttributes.includes(PROPERTIES);
  const groups = [
    ...[...names].map((name) => ({
      name,
      title: humanize(name),
      values: asValues(asset.aspects.find(({ typeName }) => typeName === name)?.values),
      masked: maskedIn(asset, name),
    })),
    {
      name: PROPERTIES,
      title: t("asset.properties"),
      values: properties,
      masked: masksProperties ? [t("asset.properties")] : [],
    },
  ];
  const unused = groups.filter(({ values, masked }) => isBlank(values) && masked.length === 0);
  const editedType = types.find(({ name }) => name === edited);
  const close = () => setEdited(undefined);

  return (
    <>
      {groups
        .filter((group) => !unused.includes(group))
        .map((group) => (
          <AspectCard
            key={group.name}
            {...group}
            onEdit={
              editable && !(group.name === PROPERTIES && masksProperties)
                ? () => setEdited(group.name)
                : undefined
            }
          />
        ))}
      {error && <InlineError>{describeError(error, t)}</InlineError>}
      {editable && unused.length > 0 && (
        <Group>
          <Menu position="bottom-start">
            <Menu.Target>
              <Button variant="default" leftSection={<Plus />}>
                {t("asset.addAspect")}
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              {unused.map(({ name, title }) => (
                <Menu.Item key={name} onClick={() => setEdited(name)}>
                  {title}
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
        </Group>
      )}
      {editedType && <AspectDialog type={editedType} onClose={close} />}
      {edited === PROPERTIES && <PropertiesDialog properties={properties} onClose={close} />}
    </>
  );
}

type CardProps = {
  name: string;
  title: string;
  values: Values;
  masked: string[];
  onEdit: (() => void) | undefined;
};

function AspectCard({ name, title, values, masked, onEdit }: CardProps) {
  const { t } = useTranslation();
  const header = (
    <>
      <h2>{title}</h2>
      {onEdit && (
        <Button
          variant="default"
          ml="auto"
          aria-label={t("actions.editNamed", { name: title })}
          leftSection={<Pencil size={14} />}
          onClick={onEdit}
        >
          {t("actions.edit")}
        </Button>
      )}
    </>
  );
  return (
    <Card header={header}>
      <Box p="lg">
        <Facts>
          {Object.entries(values).map(([key, value]) => (
            <Fact key={key} label={name === PROPERTIES ? key : fieldLabel(key, t)}>
              <ValueView value={value} />
            </Fact>
          ))}
          {masked.map((key) => (
            <Fact key={key} label={name === PROPERTIES ? key : fieldLabel(key, t)}>
              <Masked />
            </Fact>
          ))}
        </Facts>
      </Box>
    </Card>
  );
}
