import { Checkbox, Group, Input, Stack } from "@mantine/core";
import { randomId } from "@mantine/hooks";
import { Tag } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ClassificationInput, PeriodInput, TagTypeFragment } from "../../gql/graphql";
import { AddButton } from "../../ui/AddButton";
import { Muted } from "../../ui/Facts";
import { FormDialog } from "../../ui/FormDialog";
import { RemoveButton } from "../../ui/RemoveButton";
import { TimeInput } from "../../ui/TimeInput";
import chips from "../entity.module.css";
import { AttributeFields } from "../values/AttributeFields";
import { asValues, changedValues } from "../values/valueTypes";
import { TagTypePicker } from "./TagTypePicker";
import type { Targets } from "./targets";
import { useEdits } from "./useEdits";

type Props = {
  targets: Targets;
  /** The tag to edit. Without it, a new one is chosen. */
  existing?: { type: TagTypeFragment; settings: ClassificationInput };
  /** Types that are not on offer. Given, it vouches that no target has any other directly. */
  held?: string[];
  onClose: () => void;
};

/** Puts a tag on one entity or many, with its attributes and the way in which it spreads. */
export function TagDialog({ targets, existing, held, onClose }: Props) {
  const { t } = useTranslation();
  const edits = useEdits(targets, { inline: true });
  const [was] = useState(existing?.settings);
  const [type, setType] = useState(existing?.type);
  const [values, setValues] = useState(asValues(was?.values));
  const [propagate, setPropagate] = useState(was?.propagate ?? true);
  const [outlivesDelete, setOutlivesDelete] = useState(was?.outlivesDelete ?? false);
  const [periods, setPeriods] = useState(() =>
    (was?.validity ?? []).map((period) => ({ id: randomId(), ...period })),
  );

  function write({ name }: TagTypeFragment) {
    const before = asValues(was?.values);
    const validity = periods.filter((it) => it.start || it.end).map(({ id, ...period }) => period);
    const changed = changedValues(before, values);
    const tag = { type: name, values: changed, propagate, outlivesDelete, validity };
    if (was) return edits.editTag(tag, { ...was, values: changedValues(values, before) });
    const isPlain =
      propagate && !outlivesDelete && validity.length + Object.keys(changed).length === 0;
    // A bare tag leaves the settings of a target that has it already as they are.
    return edits.addTag(isPlain ? { type: name } : tag, !isPlain && !held);
  }

  return (
    <FormDialog
      title={t(was ? "edits.tag.editTitle" : "edits.tag.addTitle")}
      action={was ? undefined : t("edits.addTag.action")}
      busy={edits.busy}
      disabled={!type}
      problem={edits.problem}
      onSubmit={async () => type && (await write(type)) && onClose()}
      onClose={onClose}
    >
      {!type && <TagTypePicker exclude={held} onPick={setType} />}
      {type && (
        <>
          <Group gap="xs">
            <span className={chips.tag}>
              <Tag size={12} />
              <span>{type.name}</span>
            </span>
            {!was && (
              <RemoveButton
                name={type.name}
                onClick={() => {
                  setType(undefined);
                  setValues({});
                }}
              />
            )}
          </Group>
          {type.description && <Muted>{type.description}</Muted>}
          {type.allAttributes.length > 0 && (
            <AttributeFields
              definitions={type.allAttributes}
              values={values}
              onChange={setValues}
            />
          )}
          <Checkbox
            autoFocus={!was}
            label={t("edits.tag.propagate")}
            description={t("edits.tag.propagateHint")}
            checked={propagate}
            onChange={(event) => setPropagate(event.currentTarget.checked)}
          />
          <Checkbox
            label={t("edits.tag.outlivesDelete")}
            disabled={!propagate}
            checked={outlivesDelete}
            onChange={(event) => setOutlivesDelete(event.currentTarget.checked)}
          />
          <Periods periods={periods} onChange={setPeriods} />
        </>
      )}
    </FormDialog>
  );
}

type Period = PeriodInput & { id: string };

function Periods({ periods, onChange }: { periods: Period[]; onChange: (next: Period[]) => void }) {
  const { t } = useTranslation();
  const label = t("edits.tag.validity");
  return (
    <Input.Wrapper
      label={label}
      labelElement="div"
      description={periods.length === 0 && t("edits.tag.always")}
    >
      <Stack gap="sm" mt="xs">
        {periods.map((period, position) => (
          <Group key={period.id} gap="sm" align="end">
            {(["start", "end"] as const).map((edge) => (
              <TimeInput
                key={edge}
                flex={1}
                label={t(`edits.tag.${edge}`)}
                value={period[edge]}
                onChange={(moment) =>
                  onChange(periods.with(position, { ...period, [edge]: moment }))
                }
              />
            ))}
            <RemoveButton
              name={t("values.item", { label, number: position + 1 })}
              onClick={() => onChange(periods.toSpliced(position, 1))}
            />
          </Group>
        ))}
        <AddButton
          label={t("edits.tag.addPeriod")}
          text={t("edits.tag.addPeriod")}
          onClick={() => onChange([...periods, { id: randomId() }])}
        />
      </Stack>
    </Input.Wrapper>
  );
}
