import { Switch } from "@mantine/core";
import { Lock } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { send } from "../../api/send";
import { useCatalogs } from "../../catalogs/useCatalogs";
import { useChange } from "../../entity/edit/useChange";
import { useLanguage } from "../../i18n/useLanguage";
import { useViewer } from "../../session/useAbilities";
import { Loaded } from "../../ui/Loaded";
import { Row, Rows } from "../../ui/Rows";
import { EmptyState } from "../../ui/States";
import { ToneChip } from "../../ui/ToneChip";
import { FilteredOut, NameFilter, useNameFilter } from "../NameFilter";
import { DeleteAction, EditAction } from "../RowActions";
import { Section } from "../Section";
import {
  DeletePolicyDocument,
  PoliciesDocument,
  type Policy,
  UpdatePolicyDocument,
} from "./documents";
import { toInput } from "./draft";
import { PolicyDialog } from "./PolicyDialog";
import { sentenceOf } from "./sentence";

const TONES = { ALLOW: "good", DENY: "bad", MASK: undefined, LOG: undefined } as const;

export function PoliciesPage() {
  const { t } = useTranslation("admin");
  const language = useLanguage();
  const { catalogName: name = "" } = useViewer();
  const query = useQuery({ query: PoliciesDocument, variables: { language } });
  const wanted = useNameFilter()?.toLowerCase() ?? "";
  const [dialog, setDialog] = useState<{ policy?: Policy }>();
  const isWanted = (policy: Policy) =>
    `${policy.name} ${sentenceOf(policy, { t, language })}`.toLowerCase().includes(wanted);
  return (
    <Section
      title={t("policies.title")}
      lead={useCatalogs().areShown ? t("policies.leadIn", { name }) : t("policies.lead")}
      filter={<NameFilter label={t("policies.find")} />}
      add={{ label: t("policies.add"), onClick: () => setDialog({}) }}
    >
      <Loaded query={query}>
        {({ policies }) => {
          if (policies.length === 0) {
            return (
              <EmptyState icon={Lock} title={t("policies.empty")} text={t("policies.emptyHint")} />
            );
          }
          const shown = wanted ? policies.filter(isWanted) : policies;
          if (shown.length === 0) return <FilteredOut />;
          return (
            <Rows label={t("policies.title")}>
              {shown.map((policy) => (
                <PolicyRow key={policy.id} policy={policy} onEdit={() => setDialog({ policy })} />
              ))}
            </Rows>
          );
        }}
      </Loaded>
      {dialog && <PolicyDialog {...dialog} onClose={() => setDialog(undefined)} />}
    </Section>
  );
}

function PolicyRow({ policy, onEdit }: { policy: Policy; onEdit: () => void }) {
  const { t, i18n } = useTranslation("admin");
  const { run, busy } = useChange();
  const { id, name, effect, disabled } = policy;
  const write = (disabled: boolean) =>
    send(UpdatePolicyDocument, { id, policy: toInput({ ...policy, disabled }) });
  const toggle = () =>
    run(() => write(!disabled), {
      done: t(disabled ? "wasEnabled" : "wasDisabled", { name }),
      undo: () => write(disabled),
    });
  return (
    <Row
      name={name}
      badges={
        <>
          <ToneChip tone={TONES[effect]}>{t(`policies.effects.${effect}`)}</ToneChip>
          {disabled && <ToneChip>{t("disabled")}</ToneChip>}
        </>
      }
      text={sentenceOf(policy, { t, language: i18n.language })}
      notes={[policy.description]}
    >
      <Switch
        mr="xs"
        aria-label={t("policies.inForce", { name })}
        checked={!disabled}
        onChange={() => busy || toggle()}
      />
      <EditAction name={name} onClick={onEdit} />
      <DeleteAction
        name={name}
        consequence={t("policies.deleteHint")}
        write={() => send(DeletePolicyDocument, { id })}
      />
    </Row>
  );
}
