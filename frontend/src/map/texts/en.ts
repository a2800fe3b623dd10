export const en = {
  map: {
    title: "Data map",
  },
} as const;
