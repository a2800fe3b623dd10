export const en = {
  glossary: {
    title: "Glossary",
  },
} as const;
