export const en = {
  types: {
    title: "Types",
  },
} as const;
