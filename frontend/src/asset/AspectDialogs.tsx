import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { UpdateEntityDocument } from "../entity/edit/mutations";
import { useChange } from "../entity/edit/useChange";
import { humanize } from "../entity/labels";
import { maskedIn } from "../entity/masks";
import { AttributeFields } from "../entity/values/AttributeFields";
import { ValueInput } from "../entity/values/ValueInput";
import { asValues, changedValues, type Values } from "../entity/values/valueTypes";
import type { AttributeFieldFragment, EntityChange } from "../gql/graphql";
import { Muted } from "../ui/Facts";
import { FormDialog } from "../ui/FormDialog";
import { useAsset } from "./assetQuery";

type AspectProps = {
  type: { name: string; description?: string | null; attributes: AttributeFieldFragment[] };
  onClose: () => void;
};

export function AspectDialog({ type, onClose }: AspectProps) {
  const asset = useAsset();
  const aspect = asset.aspects.find(({ typeName }) => typeName === type.name);
  return (
    <ValuesDialog
      title={humanize(type.name)}
      initial={asValues(aspect?.values)}
      changeFor={(values) => ({ aspects: [{ type: type.name, values }] })}
      onClose={onClose}
    >
      {(values, onChange) => (
        <>
          {type.description && <Muted>{type.description}</Muted>}
          <AttributeFields
            definitions={type.attributes}
            masked={maskedIn(asset, type.name)}
            values={values}
            onChange={onChange}
          />
        </>
      )}
    </ValuesDialog>
  );
}

export function PropertiesDialog(props: { properties: Values; onClose: () => void }) {
  const title = useTranslation().t("asset.properties");
  return (
    <ValuesDialog
      title={title}
      initial={props.properties}
      changeFor={(properties) => ({ properties })}
      onClose={props.onClose}
    >
      {(values, onChange) => (
        <ValueInput
          typeName="map<string,string>"
          look={{ "aria-label": title }}
          value={values}
          onChange={(next) => onChange(asValues(next))}
        />
      )}
    </ValuesDialog>
  );
}

type Props = {
  title: string;
  initial: Values;
  changeFor: (values: Values) => EntityChange;
  onClose: () => void;
  children: (values: Values, onChange: (values: Values) => void) => ReactNode;
};

/** Sends only the values that were edited, so that what others changed meanwhile stays. */
function ValuesDialog({ title, initial, changeFor, onClose, children }: Props) {
  const { t } = useTranslation();
  const { id } = useAsset();
  const { run, busy, problem } = useChange({ inline: true });
  const [was] = useState(initial);
  const [values, setValues] = useState(initial);
  const turn = (from: Values, to: Values) =>
    send(UpdateEntityDocument, { id, change: changeFor(changedValues(from, to)) });

  async function save() {
    const options = { done: t("change.saved", { name: title }), undo: () => turn(values, was) };
    if (await run(() => turn(was, values), options)) onClose();
  }

  return (
    <FormDialog title={title} busy={busy} problem={problem} onSubmit={save} onClose={onClose}>
      {children(values, setValues)}
    </FormDialog>
  );
}
