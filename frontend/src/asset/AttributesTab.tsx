import { Box, Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";
import { fieldLabel } from "../entity/fieldLabels";
import { Masked } from "../entity/Masked";
import { maskedOwn } from "../entity/masks";
import { ValueView } from "../entity/values/ValueView";
import { isBlank } from "../entity/values/valueTypes";
import { useEditable } from "../entity/viewpoint";
import { useFormat } from "../i18n/useFormat";
import { Card } from "../ui/Card";
import { Fact, Facts, Muted } from "../ui/Facts";
import { Aspects } from "./Aspects";
import { type Asset, useAsset } from "./assetQuery";
import { ForeignAspects } from "./ForeignAspects";
import classes from "./Governance.module.css";

const KNOWN_AS = "knownAs";

const isSystem = ({ typeName }: Asset) => typeName === "generic_system";

/** Leaves out what the page shows elsewhere. */
function otherAttributes(asset: Asset) {
  const { attributes, description, code } = asset;
  return attributes.filter(
    ({ name, json }) =>
      !(name === KNOWN_AS && isSystem(asset)) &&
      name !== "name" &&
      name !== "qualifiedName" &&
      json !== description &&
      json !== code &&
      !isBlank(json),
  );
}

/** Shown even when it is empty, since that is when it should be filled in. */
function KnownAsFact() {
  const { t } = useTranslation();
  const asset = useAsset();
  if (!isSystem(asset) || maskedOwn(asset).includes(KNOWN_AS)) return null;
  return (
    <Fact label={fieldLabel(KNOWN_AS, t)}>
      <ValueView value={asset.attributes.find(({ name }) => name === KNOWN_AS)?.json} />
      <p className={classes.remark}>{t("asset.knownAsHint")}</p>
    </Fact>
  );
}

export default function AttributesTab() {
  const { t } = useTranslation();
  const format = useFormat();
  const asset = useAsset();
  const editable = useEditable();
  const header = (
    <>
      <h2>{t("asset.tabs.attributes")}</h2>
      {editable && (
        <Button
          variant="default"
          ml="auto"
          leftSection={<Pencil size={14} />}
          renderRoot={(props) => <Link {...props} to="/edit/$id" params={{ id: asset.id }} />}
        >
          {t("asset.editAttributes")}
        </Button>
      )}
    </>
  );
  return (
    <>
      <Card header={header}>
        <Box p="lg">
          <Facts>
            {otherAttributes(asset).map(({ name, json }) => (
              <Fact key={name} label={fieldLabel(name, t)}>
                <ValueView value={json} />
              </Fact>
            ))}
            <KnownAsFact />
            {maskedOwn(asset).map((name) => (
              <Fact key={name} label={fieldLabel(name, t)}>
                <Masked />
              </Fact>
            ))}
            <Fact label={t("asset.created")}>
              <time dateTime={asset.createdAt}>{format.time(asset.createdAt)}</time>
              {asset.createdBy && <Muted>{t("asset.by", { author: asset.createdBy })}</Muted>}
            </Fact>
          </Facts>
        </Box>
      </Card>
      <Aspects />
      <ForeignAspects />
    </>
  );
}
