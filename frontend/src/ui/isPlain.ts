const MARKUP = /[\n\r\\`*~[\]<&@]|^[\s#>+\-_]|^\d+[.)]|(?<![a-z\d])_|_(?![a-z\d])|:\/\/|www\./i;

/** True only if Markdown would leave a text as it is. Most descriptions so need no parser. */
export const isPlain = (text: string) => !MARKUP.test(text);
