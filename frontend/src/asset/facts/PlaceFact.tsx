import { Button } from "@mantine/core";
import { Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { EntityLink } from "../../entity/EntityLink";
import type { PickedEntity } from "../../entity/EntityPicker";
import { SetDomainDocument, SetLayerDocument } from "../../entity/edit/mutations";
import { PickerPopover } from "../../entity/edit/pickers";
import { useChange } from "../../entity/edit/useChange";
import { titleOf } from "../../entity/labels";
import { isBusiness } from "../../entity/roles";
import { useEditable } from "../../entity/viewpoint";
import { AddButton } from "../../ui/AddButton";
import { Fact } from "../../ui/Facts";
import { hasLink, useAsset } from "../assetQuery";
import { InheritedFrom } from "./InheritedFrom";

const PLACES = {
  DOMAIN: { link: "domain", document: SetDomainDocument },
  LAYER: { link: "layer", document: SetLayerDocument },
} as const;

/** The asset's domain or layer: its own, or else its container's. */
export function PlaceFact({ kind }: { kind: keyof typeof PLACES }) {
  const { t } = useTranslation();
  const asset = useAsset();
  const { run } = useChange();
  const { link, document } = PLACES[kind];
  const editable = useEditable() && hasLink(asset, link) && !isBusiness(asset.role);
  const place = asset[link];
  const container = asset[`${link}From`];
  const own = container ? null : place;
  if (!place && !editable) return null;

  const put = (to: { id: string } | null | undefined) =>
    send(document, { entities: [{ id: asset.id }], to: to ? { id: to.id } : null });
  const move = (to: PickedEntity | null) =>
    run(() => put(to), {
      done: to ? t("asset.place.moved", { name: titleOf(to) }) : t(`asset.place.${kind}.cleared`),
      undo: () => put(own),
    });

  return (
    <Fact label={t(`roles.${kind}`)}>
      {place && <EntityLink entity={place} />}
      {editable && (
        <PickerPopover
          label={t(`asset.place.${kind}.find`)}
          roles={[kind]}
          exclude={own ? [own.id] : []}
          button={
            <AddButton
              label={t(`asset.place.${kind}.choose`)}
              icon={place ? Pencil : undefined}
              text={place ? "" : t("asset.choose")}
            />
          }
          footer={(close) =>
            own && (
              <Button
                variant="default"
                fullWidth
                mt="sm"
                onClick={() => {
                  close();
                  move(null);
                }}
              >
                {t("asset.place.takeOut", { name: titleOf(own) })}
              </Button>
            )
          }
          onPick={move}
        />
      )}
      <InheritedFrom container={container} />
    </Fact>
  );
}
