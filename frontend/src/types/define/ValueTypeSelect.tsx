import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { peel } from "../../entity/values/valueTypes";
import type { TypeSummary } from "../useTypes";
import { PRIMITIVES } from "../valueKinds";

const DEFINED = ["ENUM", "STRUCT", "ENTITY"] as const;
const FIRST_OF = { "array<>": "array<string>", "map<>": "map<string,string>" };

const isCollection = (name: string): name is keyof typeof FIRST_OF => Object.hasOwn(FIRST_OF, name);

type Props = {
  label: string;
  types: TypeSummary[];
  value: string;
  onChange: (typeName: string) => void;
  isKey?: boolean;
};

/** Chooses an attribute's type. A list or a map brings further choices, for what it holds. */
export function ValueTypeSelect({ label, types, value, onChange, isKey }: Props) {
  const { t } = useTranslation();
  const { outer, key, item } = peel(value);
  const collections = [
    { value: "array<>", label: t("types.list") },
    { value: "map<>", label: t("types.map") },
  ];
  const data = [
    ...PRIMITIVES.map((name) => ({ value: name, label: t(`types.primitives.${name}`) })),
    ...(isKey ? [] : collections),
    ...DEFINED.filter((category) => !isKey || category === "ENUM").map((category) => ({
      group: t(`types.categories.${category}.plural`),
      items: types.filter((type) => type.category === category).map(({ name }) => name),
    })),
  ];
  return (
    <>
      <NativeSelect
        label={label}
        w={168}
        data={data}
        value={outer}
        onChange={({ currentTarget: { value } }) =>
          onChange(isCollection(value) ? FIRST_OF[value] : value)
        }
      />
      {key && (
        <ValueTypeSelect
          label={t("types.attribute.keys")}
          types={types}
          value={key}
          onChange={(next) => onChange(`map<${next},${item}>`)}
          isKey
        />
      )}
      {item && (
        <ValueTypeSelect
          label={t("types.attribute.items")}
          types={types}
          value={item}
          onChange={(next) => onChange(key ? `map<${key},${next}>` : `array<${next}>`)}
        />
      )}
    </>
  );
}
