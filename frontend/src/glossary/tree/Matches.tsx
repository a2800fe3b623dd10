import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { usePagedList } from "../../api/usePagedList";
import { graphql } from "../../gql";
import { useLanguage } from "../../i18n/useLanguage";
import { Paged } from "../../ui/Paged";
import { EntryLabel } from "./TreeRow";
import classes from "./tree.module.css";

const MatchesDocument = graphql(`
  query GlossaryMatches($text: String!, $after: String, $language: String) {
    search(text: $text, filter: { roles: [TERM, CATEGORY, GLOSSARY] }, first: 50, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { ...EntryName asTerm { id state } }
    }
  }
`);

/** Takes the tree's place under a filter. The server finds them, in any language and by pinyin. */
export function Matches({ text, selectedId }: { text: string; selectedId: string | undefined }) {
  const { t } = useTranslation();
  const list = usePagedList(MatchesDocument, { text, language: useLanguage() }, (it) => it.search);
  return (
    <div className={classes.scroller}>
      <Paged list={list}>
        {(entries) =>
          entries.length === 0 ? (
            <p className={classes.hint} role="status">
              {t("glossary.noMatch", { text })}
            </p>
          ) : (
            <ul className={classes.matches} aria-label={t("glossary.matches")}>
              {entries.map((entry) => (
                <li key={entry.id}>
                  <Link
                    to="/glossary/$id"
                    params={{ id: entry.id }}
                    search={{ q: text }}
                    className={classes.row}
                    data-selected={entry.id === selectedId || undefined}
                  >
                    <EntryLabel entry={entry} state={entry.asTerm?.state} />
                  </Link>
                </li>
              ))}
            </ul>
          )
        }
      </Paged>
    </div>
  );
}
