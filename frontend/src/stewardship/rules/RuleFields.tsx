import { NativeSelect, Textarea, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { RemoveButton } from "../../ui/RemoveButton";
import classes from "../stewardship.module.css";
import type { RuleDraft } from "./ruleDraft";

const VALUE_KINDS = ["EMAIL", "PHONE", "CARD_NUMBER", "CHINESE_RESIDENT_ID"] as const;

type Props = {
  name: string;
  draft: RuleDraft;
  onChange: (draft: RuleDraft) => void;
  onRemove: () => void;
};

export function RuleFields({ name, draft, onChange, onRemove }: Props) {
  const { t } = useTranslation("stewardship");
  return (
    <fieldset className={classes.rule} aria-label={name}>
      <TextInput
        label={t("rules.tag")}
        required
        autoComplete="off"
        spellCheck={false}
        // Only a rule that has just been added has no tag.
        autoFocus={draft.typeName === ""}
        value={draft.typeName}
        onChange={(event) => onChange({ ...draft, typeName: event.target.value })}
      />
      <Textarea
        label={t("rules.patterns")}
        placeholder="*salary*"
        autosize
        minRows={2}
        maxRows={8}
        spellCheck={false}
        required={draft.looksLike === ""}
        value={draft.patterns}
        onChange={(event) => onChange({ ...draft, patterns: event.target.value })}
      />
      <NativeSelect
        label={t("rules.values")}
        data={[
          { value: "", label: t("rules.noValues") },
          ...VALUE_KINDS.map((value) => ({ value, label: t(`valueKinds.${value}`) })),
        ]}
        value={draft.looksLike}
        onChange={({ target }) =>
          onChange({ ...draft, looksLike: VALUE_KINDS.find((it) => it === target.value) ?? "" })
        }
      />
      <RemoveButton name={name} onClick={onRemove} />
    </fieldset>
  );
}
