/** Items in a row, as the language writes them where no "and" is wanted. */
export const listOf = (items: string[], language: string) =>
  new Intl.ListFormat(language, { style: "narrow" }).format(items);
