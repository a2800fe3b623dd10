import { Checkbox } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { PanelRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { DeletedChip, TermChips } from "../../entity/Chips";
import { Description } from "../../entity/Description";
import { RoleTile } from "../../entity/EntityLink";
import list from "../../entity/EntityList.module.css";
import chips from "../../entity/entity.module.css";
import { kindAndPlace, namePair, ownerNames } from "../../entity/labels";
import { StateChip } from "../../entity/StateChip";
import { TagChips } from "../../entity/TagChips";
import type { HitFragment } from "../../gql/graphql";
import type { RowProps } from "../../ui/Virtual";
import { Highlighted } from "./Highlighted";
import { furtherMatches, type Marked, markedIn } from "./marks";
import classes from "./Results.module.css";

/** A description with these is drawn as Markdown, and its match is shown apart. */
const MARKUP = /[*`#[\]<>|\\]/;

type Props = {
  hit: HitFragment;
  row: RowProps | undefined;
  isPreviewed: boolean;
  isTicked: boolean;
  onPreview: () => void;
  onTick: (() => void) | undefined;
};

export function Hit({ hit, row, isPreviewed, isTicked, onPreview, onTick }: Props) {
  const { t } = useTranslation();
  const { node: entity, matches } = hit;

  const owner = ownerNames(entity);

  const [first, second] = namePair(entity);
  const name = markedIn(matches, first);
  const otherName = second && markedIn(matches, second);
  const excerpt = matches.find((it) => it.place === "DESCRIPTION" && !MARKUP.test(it.text));
  const onShow = [name, otherName, excerpt].flatMap((marked) => marked || []);

  return (
    <li
      {...row}
      className={classes.hit}
      data-hit={entity.id}
      data-previewed={isPreviewed || undefined}
    >
      {onTick && (
        <Checkbox
          className={classes.tick}
          aria-label={t("search.bulk.one", { name: first })}
          checked={isTicked}
          onChange={onTick}
        />
      )}
      <RoleTile of={entity.role} size={32} />
      <div className={list.body}>
        <div className={list.heading}>
          <Link to="/asset/$id" params={{ id: entity.id }} className={classes.name} data-row-link>
            <Highlighted marked={name} />
          </Link>
          {otherName && (
            <span className={chips.displayName}>
              <Highlighted marked={otherName} />
            </span>
          )}
          <DeletedChip status={entity.status} />
          <StateChip state={entity.asTerm?.state ?? entity.lifecycle?.state} />
          <TermChips terms={entity.terms} />
          <TagChips tags={entity.classifications} />
        </div>
        <div className={list.description}>
          {excerpt ? (
            <div>
              <Highlighted marked={excerpt} />
            </div>
          ) : (
            <Description entity={entity} inline />
          )}
        </div>
        <p className={list.note}>
          {kindAndPlace(entity, t)}
          {owner && ` · ${t("entity.ownedBy", { owner })}`}
        </p>
        <Reasons hit={hit} onShow={onShow} />
      </div>
      <button
        type="button"
        className={classes.previewButton}
        aria-label={t("search.preview.of", { name: first })}
        aria-pressed={isPreviewed}
        onClick={onPreview}
      >
        <PanelRight />
      </button>
    </li>
  );
}

/** Why it is a hit, where its name and description do not say. */
function Reasons({ hit, onShow }: { hit: HitFragment; onShow: Marked[] }) {
  const { t } = useTranslation();
  const { matchedTerms, matchedColumns: columns } = hit;
  const others = columns.totalCount - columns.nodes.length;
  return (
    <>
      {furtherMatches(hit.matches, onShow).map((match) => (
        <p key={match.text} className={classes.reason}>
          <b>{t(`search.why.${match.place}`)}</b>
          <span>
            <Highlighted marked={match} />
          </span>
        </p>
      ))}
      {matchedTerms.length > 0 && (
        <p className={classes.reason}>
          <b>{t("search.why.terms")}</b>
          <TermChips terms={matchedTerms} />
        </p>
      )}
      {columns.totalCount > 0 && (
        <p className={classes.reason}>
          <b>{t("search.why.columns")}</b>
          {columns.nodes.map(({ id, name }) => (
            <Link key={id} to="/asset/$id" params={{ id }}>
              <code>{name}</code>
            </Link>
          ))}
          {others > 0 && t("paging.others", { count: others })}
        </p>
      )}
    </>
  );
}
