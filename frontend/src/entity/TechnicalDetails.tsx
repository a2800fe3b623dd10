import { Box, Modal } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { CopyButton } from "../ui/CopyButton";
import { Fact, Facts } from "../ui/Facts";
import { useFocusReturn } from "../ui/useFocusReturn";

type Props = {
  entity: { id: string; qualifiedName?: string | null; typeName: string; version: number };
  onClose: () => void;
};

/** The one place that shows ids and type names, which mean nothing to most readers. */
export function TechnicalDetails({ entity, onClose }: Props) {
  const { t } = useTranslation();
  useFocusReturn();
  const identifiers = [
    { label: t("asset.technical.type"), value: entity.typeName },
    { label: t("fields.qualifiedName"), value: entity.qualifiedName },
    { label: t("asset.technical.id"), value: entity.id },
  ];
  return (
    <Modal opened size={520} title={t("asset.technical.label")} onClose={onClose}>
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
        <Fact label={t("asset.technical.version")}>{entity.version}</Fact>
      </Facts>
    </Modal>
  );
}
