import { readFileSync } from "node:fs";
import { type DocumentNode, getOperationAST, parse, print, stripIgnoredCharacters } from "graphql";
import type { Plugin } from "vite";

const GENERATED = new URL("src/gql/graphql.ts", import.meta.url);
const GENERATED_DOCUMENT = /^export const \w+Document = (\{.*\}) as unknown/gm;
const CALL = /\bgraphql\(`([^`]*)`\)/g;

const nameOf = (document: DocumentNode) => getOperationAST(document)?.name?.value;

/**
 * Puts the text of each operation, with its fragments, in place of its `graphql()` call. That call
 * looks it up in a table of all operations, which would otherwise be part of the first load.
 */
export function inlineDocuments(): Plugin {
  const texts = new Map<string | undefined, string>();
  return {
    name: "inline-documents",
    apply: "build",
    enforce: "pre",
    buildStart() {
      for (const [, json = ""] of readFileSync(GENERATED, "utf8").matchAll(GENERATED_DOCUMENT)) {
        const document: DocumentNode = JSON.parse(json);
        texts.set(nameOf(document), stripIgnoredCharacters(print(document)));
      }
    },
    transform: {
      filter: { id: { include: /\/src\/.*\.tsx?$/, exclude: [/\/src\/gql\//, /node_modules/] } },
      handler(code) {
        return code.replace(CALL, (_, source: string) => {
          const name = nameOf(parse(source));
          // Fragments alone are of use only to the code generator.
          if (!name) return "undefined";
          return JSON.stringify(texts.get(name) ?? this.error(`${name} has not been generated`));
        });
      },
    },
  };
}
