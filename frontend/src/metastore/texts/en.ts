export const en = {
  rows: "Rows",
  size: "Size",
  served: {
    title: "Metastore",
    text: "Engines use this through the Hive Metastore.",
    keys: "Partitioned by",
  },
  partitions: {
    count_one: "{{count, number}} partition",
    count_other: "{{count, number}} partitions",
    matching_one: "{{count, number}} partition matches",
    matching_other: "{{count, number}} partitions match",
    filter: "Filter partitions",
    example: "Such as {{example}}",
    apply: "Filter",
    name: "Partition",
    added: "Added",
    location: "Location",
    none: "No partitions yet",
    noneHint: "They appear here once an engine adds them.",
    noMatch: "No partition matches",
  },
} as const;
