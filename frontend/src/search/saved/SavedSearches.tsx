import { ActionIcon, Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Bookmark, Pencil, SquareTerminal, Users } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import type { SavedSearchesQuery, SavedSearchInput } from "../../gql/graphql";
import { useViewer } from "../../session/useAbilities";
import { describeError } from "../../ui/describeError";
import { InlineError } from "../../ui/States";
import { toParams } from "../filters";
import { SavedSearchesDocument } from "./documents";
import classes from "./SavedSearches.module.css";

const SaveDialog = lazy(() => import("./SaveDialog"));

const FOLDED_LENGTH = 6;

type Saved = SavedSearchesQuery["savedSearches"][number];

/** `current` is the search on show, which a saved one can be replaced by. */
export function SavedSearches({ current }: { current: SavedSearchInput | undefined }) {
  const { t } = useTranslation();
  const viewer = useViewer();
  const [{ data, error }] = useQuery({ query: SavedSearchesDocument });
  const [edited, setEdited] = useState<Saved>();
  const [unfolded, setUnfolded] = useState(false);
  const all = data?.savedSearches ?? [];
  const mayEdit = ({ savedBy }: Saved) =>
    savedBy === viewer.name || viewer.actions.includes("ADMINISTER");

  return (
    <section className={classes.saved} aria-label={t("search.saved.title")}>
      <h2>{t("search.saved.title")}</h2>
      {error && <InlineError>{describeError(error, t)}</InlineError>}
      {data && all.length === 0 && <p>{t("search.saved.none")}</p>}
      {all.slice(0, unfolded ? undefined : FOLDED_LENGTH).map((saved) => (
        <div key={saved.id} className={classes.row}>
          <SavedLink saved={saved} />
          {mayEdit(saved) && (
            <ActionIcon
              size={24}
              aria-label={t("actions.editNamed", { name: saved.name })}
              onClick={() => setEdited(saved)}
            >
              <Pencil size={13} />
            </ActionIcon>
          )}
        </div>
      ))}
      {all.length > FOLDED_LENGTH && (
        <Button variant="subtle" size="xs" px="sm" h={28} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? t("paging.fewer") : t("paging.others", { count: all.length - FOLDED_LENGTH })}
        </Button>
      )}
      <Suspense>
        {edited && (
          <SaveDialog saved={edited} search={current} onClose={() => setEdited(undefined)} />
        )}
      </Suspense>
    </section>
  );
}

function SavedLink({ saved }: { saved: Saved }) {
  const { t } = useTranslation();
  const { name, query, shared, savedBy } = saved;
  const sharing = t("search.saved.sharedBy", { name: savedBy });
  const link = {
    activeOptions: { exact: true },
    title: shared ? `${name} · ${sharing}` : name,
    children: (
      <>
        {query ? <SquareTerminal size={14} /> : <Bookmark size={14} />}
        <span>{name}</span>
        {shared && <Users size={13} role="img" aria-label={sharing} />}
      </>
    ),
  };
  if (query) return <Link to="/search/query" search={{ text: query }} {...link} />;
  return <Link to="/search" search={toParams(saved)} {...link} />;
}
