import { Box, Stack } from "@mantine/core";
import { ListX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { fieldLabel } from "../entity/fieldLabels";
import { useFormat } from "../i18n/useFormat";
import { Card } from "../ui/Card";
import { Fact, Facts } from "../ui/Facts";
import { EmptyState } from "../ui/States";
import { type Asset, useAsset } from "./assetQuery";

function isBlank(value: unknown): boolean {
  if (value === null || value === "") return true;
  return typeof value === "object" && Object.keys(value).length === 0;
}

/** Leaves out what the page shows elsewhere. */
function otherAttributes({ attributes, description, code }: Asset) {
  return attributes.filter(
    ({ name, json }) =>
      name !== "name" &&
      name !== "qualifiedName" &&
      json !== description &&
      json !== code &&
      !isBlank(json),
  );
}

export function AttributesTab() {
  const { t } = useTranslation();
  const attributes = otherAttributes(useAsset());
  return (
    <Card>
      {attributes.length === 0 ? (
        <EmptyState
          icon={ListX}
          title={t("asset.noAttributes")}
          text={t("asset.noAttributesHint")}
        />
      ) : (
        <Box p="lg">
          <Facts>
            {attributes.map(({ name, typeName, json }) => (
              <Fact key={name} label={fieldLabel(name, t)}>
                <Value value={json} holdsDates={/(^|[<,])date>*$/.test(typeName)} />
              </Fact>
            ))}
          </Facts>
        </Box>
      )}
    </Card>
  );
}

function Value({ value, holdsDates }: { value: unknown; holdsDates: boolean }) {
  const { t } = useTranslation();
  const format = useFormat();
  if (isBlank(value)) return "–";
  if (typeof value === "boolean") return value ? t("asset.yes") : t("asset.no");
  if (typeof value === "string" && holdsDates) return format.time(value);
  if (Array.isArray(value)) {
    return (
      <Stack gap="xs">
        {[...value.entries()].map(([position, item]) => (
          <div key={position}>
            <Value value={item} holdsDates={holdsDates} />
          </div>
        ))}
      </Stack>
    );
  }
  if (value && typeof value === "object") {
    return (
      <Facts>
        {Object.entries(value).map(([key, item]) => (
          <Fact key={key} label={key}>
            <Value value={item} holdsDates={holdsDates} />
          </Fact>
        ))}
      </Facts>
    );
  }
  return String(value);
}
