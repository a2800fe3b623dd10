export const en = {
  classifications: {
    title: "Classifications",
    about:
      "Tags that say how data must be handled. They spread along lineage to all that is made from it.",
    counted: "Tagged",
    none: "No classifications yet",
    noneHint: "A steward can define them, such as PII for data about people.",
    superTypes: "A kind of",
    superTypesHint:
      "What has this tag counts as having those too, and it inherits their attributes.",
    subTypes: "Subtags",
    newSubtag: "New subtag",
    search: "Open in search",
    holders: "Tagged assets",
    unused: "Nothing has this tag yet",
    unusedHint: "Tag an asset on its page, or many at once in search.",
  },
} as const;
