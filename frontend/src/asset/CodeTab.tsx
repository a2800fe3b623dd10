import { Box } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Masked } from "../entity/Masked";
import { Card } from "../ui/Card";
import { CopyButton } from "../ui/CopyButton";
import { SqlBlock } from "../ui/SqlBlock";
import { useAsset } from "./assetQuery";

export default function CodeTab() {
  const { t } = useTranslation();
  const code = useAsset().code ?? "";
  return (
    <Card
      header={
        <>
          <h2>{t("asset.tabs.code")}</h2>
          {code && <CopyButton text={code} label={t("copy.code")} />}
        </>
      }
    >
      <Box p="lg">{code ? <SqlBlock code={code} /> : <Masked />}</Box>
    </Card>
  );
}
