import { Input, SegmentedControl } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { ActionsField } from "../../access/ActionsField";
import { POLICY_ACTIONS } from "../../access/actions";
import { send } from "../../api/send";
import { FormDialog } from "../../ui/FormDialog";
import classes from "../admin.module.css";
import { DescriptionInput, NameInput } from "../fields/TextFields";
import { useDraft } from "../useDraft";
import { AttributesField } from "./AttributesField";
import { CreatePolicyDocument, type Policy, UpdatePolicyDocument } from "./documents";
import { isComplete, NEW_POLICY, type PolicyDraft, toInput, weighsActions } from "./draft";
import { PeoplePart, SelectionPart } from "./Parts";
import { sentenceOf } from "./sentence";

const EFFECTS = ["DENY", "ALLOW", "MASK", "LOG"] as const;

export function PolicyDialog({ policy, onClose }: { policy?: Policy; onClose: () => void }) {
  const { t, i18n } = useTranslation("admin");
  const { draft, change, form } = useDraft<PolicyDraft>(policy ?? NEW_POLICY, onClose);
  const write = (saved: PolicyDraft) =>
    policy
      ? send(UpdatePolicyDocument, { id: policy.id, policy: toInput(saved) })
      : send(CreatePolicyDocument, { policy: toInput(saved) });
  return (
    <FormDialog
      title={policy ? t("actions.editNamed", { name: policy.name }) : t("policies.add")}
      size={760}
      disabled={!isComplete(draft)}
      summary={
        <p className={classes.sentence} role="status">
          {sentenceOf(draft, { t, language: i18n.language })}
        </p>
      }
      {...form(write)}
    >
      <div className={classes.columns}>
        <NameInput value={draft.name} onChange={(name) => change({ name })} />
        <DescriptionInput
          value={draft.description}
          onChange={(description) => change({ description })}
        />
      </div>
      <Input.Wrapper
        label={t("policies.effect")}
        labelElement="div"
        description={t(`policies.effectHints.${draft.effect}`)}
      >
        <SegmentedControl
          aria-label={t("policies.effect")}
          mt="xs"
          data={EFFECTS.map((value) => ({ value, label: t(`policies.effects.${value}`) }))}
          value={draft.effect}
          onChange={(effect) => change({ effect })}
        />
      </Input.Wrapper>
      {weighsActions(draft) && (
        <ActionsField
          label={t("policies.actions")}
          offered={POLICY_ACTIONS}
          value={draft.actions}
          onChange={(actions) => change({ actions })}
        />
      )}
      {draft.effect === "MASK" && (
        <AttributesField
          value={draft.attributes}
          onChange={(attributes) => change({ attributes })}
        />
      )}
      <SelectionPart value={draft.selection} onChange={(selection) => change({ selection })} />
      <PeoplePart
        part="appliesTo"
        value={draft.appliesTo}
        onChange={(appliesTo) => change({ appliesTo })}
      />
      <PeoplePart part="except" value={draft.except} onChange={(except) => change({ except })} />
    </FormDialog>
  );
}
