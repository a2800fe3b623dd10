import type { TFunction } from "i18next";
import { fieldLabel, relationLabel } from "../entity/fieldLabels";
import { humanize } from "../entity/labels";
import { asValues, isBlank, type Values } from "../entity/values/valueTypes";
import type { ChangeDetailFragment, ChangeKind } from "../gql/graphql";

type Other = NonNullable<ChangeDetailFragment["other"]>;

/** One line of a change, in the reader's words. */
export type Sentence = {
  kind: ChangeKind;
  text: string;
  /** What follows the text: linked entities, a tag, or a value before and after. */
  others?: Other[];
  tag?: string;
  values?: { was: unknown; is: unknown };
};

type Wording = { t: TFunction; language: (tag: string) => string };

/** Types keep a description under different names, which mean the same to a reader. */
const DESCRIPTIONS = ["description", "userDescription", "comment", "longDescription"];
/** Built-in links that have wording of their own. */
const LINK_WORDS = new Map(
  Object.entries({
    domain: "place",
    layer: "place",
    db: "place",
    table: "place",
    container: "place",
    parent: "place",
    anchor: "place",
    parentCategory: "place",
    categories: "place",
    owners: "owner",
    columns: "column",
    inputs: "reads",
    outputs: "writes",
    inputToProcesses: "readBy",
    outputFromProcesses: "writtenBy",
  } as const),
);
const RETENTION_PARTS = ["days", "start", "note"] as const;
const STATES = ["DRAFT", "CERTIFIED", "APPROVED", "DEPRECATED"] as const;

function attributeLabel(name: string, t: TFunction) {
  if (name === "$aliases") return t("history.aliases");
  if (name === "name") return t("actions.name");
  if (name === "qualifiedName") return t("fields.qualifiedName");
  return fieldLabel(DESCRIPTIONS.includes(name) ? "description" : name, t);
}

function valueSentence(kind: ChangeKind, name: string, was: unknown, is: unknown, t: TFunction) {
  const verb = isBlank(was) ? "set" : isBlank(is) ? "cleared" : "changed";
  return { kind, text: t(`history.${verb}`, { name }), values: { was, is } };
}

function aspectSentence({ kind, name, oldValue, newValue }: ChangeDetailFragment, words: Wording) {
  const { t } = words;
  const [aspect = "", ...rest] = (name ?? "").split(".");
  const key = rest.join(".");
  const about = (label: string) => valueSentence(kind, label, oldValue, newValue, t);
  switch (aspect) {
    case "$labels": {
      const verb = isBlank(newValue) ? "labelRemoved" : "labelAdded";
      return { kind, text: t(`history.${verb}`, { name: key }) };
    }
    case "$properties":
      return about(key);
    case "$translatedNames":
      return about(t("edits.translations.name", { language: words.language(key) }));
    case "$translatedDescriptions":
      return about(t("edits.translations.description", { language: words.language(key) }));
    case "generic_lifecycle":
    case "generic_term_details": {
      if (key !== "state")
        return about(key === "note" ? t("asset.lifecycle.note") : fieldLabel(key, t));
      const state = STATES.find((it) => it === newValue);
      if (!state) return { kind, text: t("history.unmarked") };
      return { kind, text: t("history.marked", { state: t(`lifecycle.${state}`) }) };
    }
    case "generic_retention": {
      const part = RETENTION_PARTS.find((it) => it === key);
      return about(`${t("retention.label")} / ${part ? t(`retention.parts.${part}`) : key}`);
    }
    default:
      return about(`${humanize(aspect)} / ${fieldLabel(key, t)}`);
  }
}

/** A link's or a tag's facts under names that a reader knows, without those that never differ. */
function differingFacts(was: unknown, is: unknown, t: TFunction) {
  const worded = (facts: unknown): Values => {
    const { values, propagate, outlivesDelete, validity, blocked, place, propagation } =
      asValues(facts);
    const own = Object.entries(asValues(values)).map(([name, it]) => [fieldLabel(name, t), it]);
    return {
      ...Object.fromEntries(own),
      [t("edits.tag.propagate")]: propagate,
      [t("edits.tag.outlivesDelete")]: outlivesDelete,
      [t("edits.tag.validity")]: validity,
      [t("history.blockedTags")]: blocked,
      [t("fields.position")]: place,
      [t("history.tagDirection")]: typeof propagation === "string" ? humanize(propagation) : null,
    };
  };
  return { was: worded(was), is: worded(is) };
}

function sentenceOf(detail: ChangeDetailFragment, words: Wording): Sentence {
  const { t } = words;
  const { kind, oldValue, newValue, other } = detail;
  const name = detail.name ?? "";
  const others = other ? [other] : [];
  switch (kind) {
    case "UPDATED":
    case "RENAMED":
      return valueSentence(kind, attributeLabel(name, t), oldValue, newValue, t);
    case "ASPECT_CHANGED":
      return aspectSentence(detail, words);
    case "LINK_ADDED":
    case "LINK_REMOVED": {
      const wording = LINK_WORDS.get(name);
      if (wording) return { kind, others, text: t(`history.${wording}.${kind}`) };
      return { kind, others, text: t(`history.kinds.${kind}`, { name: relationLabel(name, t) }) };
    }
    case "LINK_CHANGED": {
      const values = differingFacts(oldValue, newValue, t);
      return { kind, others, values, text: t("history.kinds.LINK_CHANGED") };
    }
    case "TERM_ASSIGNED":
    case "TERM_UNASSIGNED": {
      const side = other && other.role !== "TERM" ? "ofTerm" : "kinds";
      return { kind, others, text: t(`history.${side}.${kind}`) };
    }
    case "TAG_CHANGED": {
      const values = differingFacts(oldValue, newValue, t);
      return { kind, tag: name, values, text: t("history.kinds.TAG_CHANGED") };
    }
    case "TAG_ADDED":
    case "TAG_REMOVED":
    case "TAG_GAINED":
    case "TAG_LOST":
      return { kind, tag: name, text: t(`history.kinds.${kind}`) };
    default:
      return { kind, text: t(`history.kinds.${kind}`) };
  }
}

/** A change's details as lines, with links of one name gathered into one. */
export function sentencesOf(details: ChangeDetailFragment[], words: Wording): Sentence[] {
  const isRenamed = details.some(({ kind, name }) => kind === "RENAMED" && name === "name");
  const sentences: Sentence[] = [];
  for (const detail of details) {
    // The qualified name merely follows.
    if (isRenamed && detail.name === "qualifiedName") continue;
    const sentence = sentenceOf(detail, words);
    const like = sentences.find(({ text, values }) => text === sentence.text && !values);
    if (like?.others && sentence.others) like.others.push(...sentence.others);
    else sentences.push(sentence);
  }
  return sentences;
}
