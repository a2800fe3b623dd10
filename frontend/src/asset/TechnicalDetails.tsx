import { ActionIcon, Box, Popover } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "../ui/CopyButton";
import { Fact, Facts } from "../ui/Facts";
import { useAsset } from "./assetQuery";

/** The one place that shows ids and type names, which mean nothing to most readers. */
export function TechnicalDetails() {
  const { t } = useTranslation();
  const { id, qualifiedName, typeName, version } = useAsset();
  const identifiers = [
    { label: t("asset.technical.type"), value: typeName },
    { label: t("asset.technical.qualifiedName"), value: qualifiedName },
    { label: t("asset.technical.id"), value: id },
  ];
  return (
    <Popover position="bottom-end" width="min(460px, 92vw)" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon variant="default" aria-label={t("asset.technical.label")}>
          <Ellipsis />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p="lg">
        <Facts>
          {identifiers.map(
            ({ label, value }) =>
              value && (
                <Fact key={label} label={label}>
                  <Box component="code" flex={1}>
                    {value}
                  </Box>
                  <CopyButton text={value} label={t("copy.named", { name: label })} />
                </Fact>
              ),
          )}
          <Fact label={t("asset.technical.version")}>{version}</Fact>
        </Facts>
      </Popover.Dropdown>
    </Popover>
  );
}
