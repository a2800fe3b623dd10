export const en = {
  browse: {
    filterTree: "Filter the tree",
    filterList: "Filter the list",
    meaning: "Meaning",
    kind: "Kind",
    place: "Place",
    owner: "Owner",
    tags: "Tags",
    assets: "Assets",
    everyKind: "Every kind",
    filteredOut: "Nothing passes these filters",
    missingHint: "It may have been deleted, or the link may be incomplete.",
  },
} as const;
