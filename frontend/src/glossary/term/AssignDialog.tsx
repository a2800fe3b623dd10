import { Checkbox, NativeSelect } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { RoleIcon } from "../../entity/EntityLink";
import { targetsOf } from "../../entity/edit/targets";
import { useEdits } from "../../entity/edit/useEdits";
import { placeOf, titleOf } from "../../entity/labels";
import { isBusiness, isRole, ROLES } from "../../entity/roles";
import { graphql } from "../../gql";
import type { EntityRole } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { describeError } from "../../ui/describeError";
import { Muted } from "../../ui/Facts";
import { FilterInput } from "../../ui/FilterInput";
import { FormDialog } from "../../ui/FormDialog";
import { type Entry, namesOf } from "../names";
import classes from "./term.module.css";

const KINDS = ROLES.filter((role) => !isBusiness(role));

const CandidatesDocument = graphql(`
  query TermCandidates($text: String, $filter: SearchFilter, $language: String) {
    search(text: $text, filter: $filter, first: 50) {
      totalCount
      approximate
      nodes { ...PickerOption terms { id } }
    }
  }
`);

/** Assigns a term to assets that are ticked over several searches, or to all hits of one. */
export function AssignDialog({ term, onClose }: { term: Entry; onClose: () => void }) {
  const { t } = useTranslation();
  const [text, setText] = useState<string>();
  const [role, setRole] = useState<EntityRole | "">("COLUMN");
  const [ticked, setTicked] = useState<string[]>([]);
  const search = { text, filter: role ? { roles: [role] } : {} };
  const [wholeSearch, setWholeSearch] = useState<string>();
  const takesAll = wholeSearch === JSON.stringify(search);
  const edits = useEdits(takesAll ? { search } : targetsOf(...ticked), { inline: true });
  const [{ data, error }] = useQuery({
    query: CandidatesDocument,
    variables: { ...search, language: useLanguage() },
  });
  const { nodes = [], totalCount = 0, approximate } = data?.search ?? {};
  const candidates = nodes.filter((it) => !isBusiness(it.role));
  const count = takesAll ? totalCount : ticked.length;

  return (
    <FormDialog
      title={t("glossary.assets.assignNamed", { name: namesOf(term).title })}
      action={t("glossary.assets.assignTo", { count })}
      size={640}
      busy={edits.busy}
      disabled={count === 0}
      problem={edits.problem ?? (error && describeError(error, t))}
      onSubmit={async () => (await edits.addTerm(term)) && onClose()}
      onClose={onClose}
    >
      <div className={classes.candidateSearch}>
        <FilterInput label={t("glossary.assets.find")} autoFocus value={text} onChange={setText} />
        <NativeSelect
          aria-label={t("glossary.assets.kind")}
          data={[
            { value: "", label: t("glossary.assets.anyKind") },
            ...KINDS.map((value) => ({ value, label: t(`roles.${value}`) })),
          ]}
          value={role}
          onChange={({ currentTarget: { value } }) => setRole(isRole(value) ? value : "")}
        />
      </div>
      {text && role && totalCount > 1 && !approximate && (
        <Checkbox
          label={t("glossary.assets.allHits", { count: totalCount })}
          checked={takesAll}
          onChange={() => setWholeSearch(takesAll ? undefined : JSON.stringify(search))}
        />
      )}
      <ul className={classes.candidates} aria-label={t("glossary.assets.hits")}>
        {data && candidates.length === 0 && <li>{t("picker.noMatch")}</li>}
        {candidates.map((asset) => {
          const hasIt = asset.terms.some(({ id }) => id === term.id);
          return (
            <li key={asset.id}>
              <Checkbox
                label={
                  <span className={classes.candidate}>
                    <RoleIcon of={asset.role} size={14} />
                    <span>{titleOf(asset)}</span>
                    <Muted>{hasIt ? t("glossary.assets.hasIt") : placeOf(asset)}</Muted>
                  </span>
                }
                disabled={hasIt || takesAll}
                checked={hasIt || takesAll || ticked.includes(asset.id)}
                onChange={({ currentTarget: { checked } }) =>
                  setTicked(
                    checked ? [...ticked, asset.id] : ticked.filter((id) => id !== asset.id),
                  )
                }
              />
            </li>
          );
        })}
      </ul>
      {totalCount > nodes.length && (
        <Muted>{t("paging.shown", { shown: nodes.length, total: totalCount })}</Muted>
      )}
    </FormDialog>
  );
}
