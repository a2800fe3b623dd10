export const en = {
  domains: {
    title: "Domains",
  },
} as const;
