export const en = {
  classifications: {
    title: "Classifications",
  },
} as const;
