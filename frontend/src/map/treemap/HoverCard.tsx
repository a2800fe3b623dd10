import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../../api/refresh";
import { descriptionIn, ownerNames } from "../../entity/labels";
import { StateChip } from "../../entity/StateChip";
import { graphql } from "../../gql";
import { useLanguage } from "../../i18n/useLanguage";
import { Markdown } from "../../ui/Markdown";
import type { Located } from "../areas";
import { useWording } from "../useWording";
import type { Rect } from "./rects";
import classes from "./Treemap.module.css";

const WIDTH = 264;
const GAP = 8;
/** A pointer that only passes over a tile asks the server nothing. */
const RESTING_MS = 150;

const AreaGlanceDocument = graphql(`
  query AreaGlance($id: ID!, $language: String) {
    entity(id: $id) {
      id description ownerName
      translations { language description }
      owners { id name role displayName(language: $language) }
    }
  }
`);

type Props = { tile: Located & Rect; bounds: { width: number; height: number } };

/** Beside the tile, on the side that has room. */
function placeBeside({ tile: { x, y, width, height }, bounds }: Props) {
  const right = x + width + GAP;
  const left = right + WIDTH <= bounds.width ? right : x - GAP - WIDTH;
  const isLow = y > bounds.height / 2;
  const clear = left < 0 ? height + GAP : 0;
  const offset = Math.min((isLow ? bounds.height - y - height : y) + clear, bounds.height - 80);
  return { width: WIDTH, left: Math.max(0, left), [isLow ? "bottom" : "top"]: offset };
}

export function HoverCard(props: Props) {
  const { t } = useTranslation();
  const { name, measured } = useWording();
  const language = useLanguage();
  const { area } = props.tile;
  const [rests, setRests] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setRests(true), RESTING_MS);
    return () => clearTimeout(timer);
  }, []);
  const [{ data }] = useQuery({
    query: AreaGlanceDocument,
    variables: { id: area.id, language },
    pause: !rests || !area.entity,
    context: NOT_LIVE,
  });
  if (!rests) return null;

  const description = data?.entity && descriptionIn(data.entity, language);
  const owner = data?.entity && ownerNames(data.entity);
  const otherName = area.entity?.displayName;
  return (
    <div className={classes.card} style={placeBeside(props)} role="tooltip">
      <header>
        <strong>{name(area)}</strong>
        <StateChip state={area.entity?.lifecycle?.state} />
      </header>
      {otherName && otherName !== name(area) && <p>{otherName}</p>}
      {description && <Markdown text={description} inline />}
      <small>{measured(area)}</small>
      {owner && <small>{t("entity.ownedBy", { owner })}</small>}
    </div>
  );
}
