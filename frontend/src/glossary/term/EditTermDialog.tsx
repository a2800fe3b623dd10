import { NativeSelect, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { EntityField } from "../../entity/EntityField";
import type { PickedEntity } from "../../entity/EntityPicker";
import { useChange } from "../../entity/edit/useChange";
import { ValueInput } from "../../entity/values/ValueInput";
import { FormDialog } from "../../ui/FormDialog";
import type { FullEntry, Term } from "../entryQuery";
import { UpdateTermDocument } from "../mutations";
import { namesOf } from "../names";
import { changedDetails, type TermForm } from "./termForm";

const STATES = ["DRAFT", "APPROVED", "DEPRECATED"] as const;

const formOf = ({ metric, ...term }: Term): TermForm => ({
  summary: term.summary ?? "",
  abbreviation: term.abbreviation ?? "",
  usage: term.usage ?? "",
  examples: term.examples,
  state: term.state,
  categories: term.categories.map(({ entity }) => entity),
  steward: term.steward ? [term.steward] : [],
  formula: metric?.formula ?? "",
  grain: metric?.grain ?? "",
  authority: metric?.authority ? [metric.authority] : [],
});

type Props = { entry: FullEntry; term: Term; onClose: () => void };

export default function EditTermDialog({ entry, term, onClose }: Props) {
  const { t } = useTranslation();
  const { run, busy, problem } = useChange({ inline: true });
  const [was] = useState(() => formOf(term));
  const [form, setForm] = useState(was);
  const edit = (change: Partial<TermForm>) => setForm({ ...form, ...change });
  const name = namesOf(entry).title;

  const text = (field: "summary" | "abbreviation" | "usage" | "formula" | "grain") => ({
    label: t(field === "summary" ? "fields.shortDescription" : `fields.${field}`),
    value: form[field],
    onChange: (event: { currentTarget: { value: string } }) =>
      edit({ [field]: event.currentTarget.value }),
  });
  const entities = (field: "categories" | "steward" | "authority") => ({
    label: t(`fields.${field}`),
    value: form[field],
    onChange: (value: PickedEntity[]) => edit({ [field]: value }),
  });

  async function save() {
    const turn = (from: TermForm, to: TermForm) =>
      send(UpdateTermDocument, { id: term.id, details: changedDetails(from, to) });
    const options = { done: t("change.saved", { name }), undo: () => turn(form, was) };
    if (await run(() => turn(was, form), options)) onClose();
  }

  return (
    <FormDialog
      title={t("actions.editNamed", { name })}
      size={640}
      busy={busy}
      problem={problem}
      onSubmit={save}
      onClose={onClose}
    >
      <Textarea {...text("summary")} data-autofocus autosize />
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="md">
        <NativeSelect
          label={t("glossary.term.state")}
          data={STATES.map((value) => ({ value, label: t(`lifecycle.${value}`) }))}
          value={form.state}
          onChange={({ currentTarget }) => edit({ state: STATES[currentTarget.selectedIndex] })}
        />
        <TextInput {...text("abbreviation")} />
        <EntityField {...entities("steward")} roles={["PERSON", "TEAM"]} />
        <EntityField {...entities("categories")} roles={["CATEGORY"]} many />
      </SimpleGrid>
      <Textarea {...text("formula")} description={t("glossary.term.formulaHint")} autosize />
      {form.formula.trim() && (
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="md">
          <TextInput {...text("grain")} placeholder={t("glossary.term.grainExample")} />
          <EntityField {...entities("authority")} roles={["COLUMN"]} />
        </SimpleGrid>
      )}
      <Textarea {...text("usage")} autosize />
      <ValueInput
        typeName="array<string>"
        look={{ label: t("fields.examples") }}
        value={form.examples}
        onChange={(items) => edit({ examples: [items].flat().map((item) => String(item ?? "")) })}
      />
    </FormDialog>
  );
}
