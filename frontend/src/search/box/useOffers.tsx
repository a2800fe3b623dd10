import { useDebouncedValue } from "@mantine/hooks";
import { useNavigate } from "@tanstack/react-router";
import { ListFilter, Search, Tag } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../../api/refresh";
import { Certified } from "../../entity/Certified";
import { RoleIcon } from "../../entity/EntityLink";
import { namePair } from "../../entity/labels";
import { graphql } from "../../gql";
import type { SuggestedFragment } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { describeError } from "../../ui/describeError";
import { Highlighted } from "../results/Highlighted";
import { type Marked, markedIn } from "../results/marks";
import { completed, openClause } from "./clauses";
import { useCompletions } from "./useCompletions";

const TYPING_PAUSE_MS = 100;
const MOST_GROUPS = 5;

graphql(`
  fragment Suggested on Entity { ...EntityTitle lifecycle { state } }
`);

const SuggestionsDocument = graphql(`
  query Suggestions($text: String!, $isBlank: Boolean!, $language: String) {
    suggestions(text: $text) @skip(if: $isBlank) {
      role
      hits { node { ...Suggested } matches { text highlights { start end } } }
    }
    recentlyViewed(first: 6) @include(if: $isBlank) { entity { ...Suggested } }
  }
`);

type Offer = {
  key: string;
  icon: ReactNode;
  name: ReactNode;
  note?: ReactNode;
  take: () => void;
};
type OfferGroup = { title?: string; offers: Offer[] };

export type OfferProps = {
  text: string;
  /** A page that shows the hits itself needs only clauses completed. */
  offersHits: boolean;
  onComplete: (text: string) => void;
  onSearch: () => void;
  onLeave: () => void;
};

/** What the box offers for its text, in groups, and why there is no more. */
export function useOffers({ text, offersHits, onComplete, onSearch, onLeave }: OfferProps) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [settled] = useDebouncedValue(text, TYPING_PAUSE_MS);
  const clause = openClause(text);
  const completions = useCompletions(clause);
  const [{ data, error, fetching }] = useQuery({
    query: SuggestionsDocument,
    variables: { text: settled.trim(), isBlank: !settled.trim(), language: useLanguage() },
    pause: !offersHits,
    context: NOT_LIVE,
  });

  function offerOf(entity: SuggestedFragment, matches: Marked[] = []): Offer {
    const { id, role, parent } = entity;
    const [name, second] = namePair(entity);
    const named = markedIn(matches, name);
    const other = named.highlights.length > 0 ? undefined : matches[0];
    const note = other ?? (second && markedIn(matches, second));
    return {
      key: id,
      icon: <RoleIcon of={role} />,
      name: (
        <>
          {role === "COLUMN" && parent && `${parent.name}.`}
          <Highlighted marked={named} /> {entity.lifecycle?.state === "CERTIFIED" && <Certified />}
        </>
      ),
      note: note ? <Highlighted marked={note} /> : role !== "COLUMN" && parent?.name,
      take() {
        onLeave();
        navigate({ to: "/asset/$id", params: { id } });
      },
    };
  }

  const groups: OfferGroup[] = [];
  if (clause) {
    const OwnIcon = clause.key === "tag" ? Tag : ListFilter;
    groups.push({
      title: t(`search.syntax.keys.${clause.key}.meaning`),
      offers: completions.map(({ value, note, role }) => ({
        key: `value ${value}`,
        icon: role ? <RoleIcon of={role} /> : <OwnIcon />,
        name: value,
        note,
        take: () => onComplete(completed(clause, value)),
      })),
    });
  }
  if (offersHits && !text.trim()) {
    const offers = data?.recentlyViewed?.map(({ entity }) => offerOf(entity)) ?? [];
    groups.push({ title: t("map.lists.recent.title"), offers });
  } else if (offersHits) {
    for (const { role, hits } of data?.suggestions?.slice(0, MOST_GROUPS) ?? []) {
      const offers = hits.map(({ node, matches }) => offerOf(node, matches));
      groups.push({ title: role ? t(`roles.${role}`) : t("search.otherKinds"), offers });
    }
    const name = t("search.searchFor", { text: text.trim() });
    groups.push({ offers: [{ key: "all", icon: <Search />, name, take: onSearch }] });
  }

  const isAnswered = offersHits && settled === text && !fetching && completions.length === 0;
  const isEmpty = data?.suggestions?.length === 0;
  const remark = error ? describeError(error, t) : isEmpty && t("picker.noMatch");
  return { groups: groups.filter(({ offers }) => offers.length > 0), remark: isAnswered && remark };
}
