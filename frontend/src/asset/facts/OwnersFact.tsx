import { useTranslation } from "react-i18next";
import { EntityLink } from "../../entity/EntityLink";
import { Removable } from "../../entity/edit/EditableChips";
import { OwnerPicker } from "../../entity/edit/pickers";
import { targetsOf } from "../../entity/edit/targets";
import { useEdits } from "../../entity/edit/useEdits";
import { titleOf } from "../../entity/labels";
import { Owners } from "../../entity/Owners";
import { useEditable } from "../../entity/viewpoint";
import { AddButton } from "../../ui/AddButton";
import { Fact } from "../../ui/Facts";
import { hasLink, useAsset } from "../assetQuery";
import { InheritedFrom } from "./InheritedFrom";

export function OwnersFact() {
  const { t } = useTranslation();
  const asset = useAsset();
  const { owners, ownerName, ownersFrom } = asset;
  const targets = targetsOf(asset.id);
  const { removeOwner } = useEdits(targets);
  const editable = useEditable() && hasLink(asset, "owners");
  const own = ownersFrom ? [] : owners;
  const isEmpty = owners.length === 0 && !ownerName;
  if (isEmpty && !hasLink(asset, "owners")) return null;
  return (
    <Fact label={t("entity.owner")}>
      {own.map((owner) => (
        <Removable key={owner.id} name={titleOf(owner)} onRemove={() => removeOwner(owner)}>
          <EntityLink entity={owner} />
        </Removable>
      ))}
      {own.length === 0 && !(isEmpty && editable) && (
        <Owners owners={owners} ownerName={ownerName} />
      )}
      {editable && (
        <OwnerPicker
          targets={targets}
          exclude={own.map(({ id }) => id)}
          button={<AddButton label={t("asset.addOwner")} text={isEmpty ? undefined : ""} />}
        />
      )}
      <InheritedFrom container={ownersFrom} />
    </Fact>
  );
}
