export const en = {
  imports: {
    title: "Import",
  },
} as const;
