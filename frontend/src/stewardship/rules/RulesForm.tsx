import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import type { TagRuleFactsFragment } from "../../gql/graphql";
import { Card, CardFooter } from "../../ui/Card";
import { Muted } from "../../ui/Facts";
import { InlineError } from "../../ui/States";
import classes from "../stewardship.module.css";
import { SetTagRulesDocument } from "./documents";
import { RuleFields } from "./RuleFields";
import { draftOf, type RuleDraft, ruleOf } from "./ruleDraft";

export function RulesForm({ stored }: { stored: TagRuleFactsFragment[] }) {
  const { t } = useTranslation("stewardship");
  const { run, busy, problem } = useChange({ inline: true });
  // Until something is typed, the form follows what is stored, and so shows an Undo.
  const [edited, setEdited] = useState<RuleDraft[]>();
  const unedited = useMemo(() => stored.map((rule) => draftOf(rule)), [stored]);
  const drafts = edited ?? unedited;

  const put = (rules: TagRuleFactsFragment[] | null) =>
    send(SetTagRulesDocument, {
      rules:
        rules?.map(({ typeName, patterns, looksLike }) => ({ typeName, patterns, looksLike })) ??
        null,
    });

  async function save(rules: TagRuleFactsFragment[] | null) {
    if (busy) return;
    const done = t(rules ? "rules.saved" : "rules.restored");
    if (await run(() => put(rules), { done, undo: () => put(stored) })) setEdited(undefined);
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save(drafts.map(ruleOf));
      }}
    >
      <Card header={<Muted>{t("rules.lead")}</Muted>}>
        {drafts.map((draft, index) => (
          <RuleFields
            key={draft.key}
            name={t("rules.numbered", { number: index + 1 })}
            draft={draft}
            onChange={(changed) => setEdited(drafts.with(index, changed))}
            onRemove={() => setEdited(drafts.toSpliced(index, 1))}
          />
        ))}
        <div className={classes.addRule}>
          <Button
            variant="default"
            leftSection={<Plus />}
            onClick={() => setEdited([...drafts, draftOf()])}
          >
            {t("rules.add")}
          </Button>
          {drafts.length === 0 && <Muted>{t("rules.none")}</Muted>}
        </div>
        <CardFooter sticky>
          <Button type="submit" loading={busy}>
            {t("rules.save")}
          </Button>
          {problem && <InlineError>{problem}</InlineError>}
          <Button variant="default" onClick={() => save(null)}>
            {t("rules.restore")}
          </Button>
        </CardFooter>
      </Card>
    </form>
  );
}
