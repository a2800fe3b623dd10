export const en = {
  title: "Merge duplicates",
  action: "Merge",
  maybeSame: "May be the same as",
  inPlace: "in {{place}}",
  likely: "Likely twins",
  other: "Merge {{name}} with",
  orAnother: "Or find another",
  duplicate: {
    label: "Given up",
    fate: "It is deleted. Its links and names lead to the one that is kept.",
  },
  original: {
    label: "Kept",
    fate: "It keeps its name and place, and gains the other's contents, tags and lineage.",
  },
  swap: "Swap",
  reason: "Reason (optional)",
  trying: "Checking…",
  takes_one: "This merges {{count, number}} entity.",
  takes_other: "This merges {{count, number}} entities: the one given up, and all that it holds.",
  final: "It cannot be undone.",
  done: "Merged into {{name}}",
} as const;
