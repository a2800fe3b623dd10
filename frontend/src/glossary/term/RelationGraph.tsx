import { Link } from "@tanstack/react-router";
import { X } from "lucide-react";
import { type KeyboardEvent, useId } from "react";
import { useTranslation } from "react-i18next";
import type { TermRelationKind } from "../../gql/graphql";
import { AddButton } from "../../ui/AddButton";
import { type Entry, namesOf } from "../names";
import { isInward, LOOKS, layOutRelations, PILL_HEIGHT } from "./relationLayout";
import classes from "./term.module.css";

export type Relation = { kind: TermRelationKind; other: Entry };

type Props = {
  entry: Entry;
  relations: Relation[];
  width: number;
  onRemove: ((relation: Relation) => void) | undefined;
};

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function walk(event: KeyboardEvent<HTMLAnchorElement>) {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const links = [...(event.currentTarget.closest("ul")?.querySelectorAll("a") ?? [])];
  links.at((links.indexOf(event.currentTarget) + step) % links.length)?.focus();
}

/** A term among those that it relates to. */
export function RelationGraph({ entry, relations, width, onRemove }: Props) {
  const { t } = useTranslation();
  const arrow = useId();
  const { centre, pillWidth, height, placed } = layOutRelations(relations, width);
  const box = ({ x, y }: { x: number; y: number }) => ({
    left: x - pillWidth / 2,
    top: y - PILL_HEIGHT / 2,
    width: pillWidth,
    height: PILL_HEIGHT,
  });
  const keyOf = ({ kind, other }: Relation) => `${kind} ${other.id}`;

  return (
    <div className={classes.graph} style={{ height }}>
      <svg width={width} height={height} aria-hidden="true">
        <marker
          id={arrow}
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          orient="auto-start-reverse"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {placed.map(({ relation, wire }) => {
          const { stroke } = LOOKS[relation.kind];
          const head = isInward(relation.kind) ? "markerStart" : "markerEnd";
          return (
            <g key={keyOf(relation)} data-stroke={stroke}>
              <path d={wire} {...(stroke === "arrow" && { [head]: `url(#${arrow})` })} />
              {stroke === "double" && <path d={wire} />}
            </g>
          );
        })}
      </svg>
      {placed.map(({ relation, label, x }) => (
        <span
          key={keyOf(relation)}
          className={classes.wireLabel}
          style={{ left: label.x, top: label.y }}
          data-beside={x === centre.x || undefined}
          aria-hidden
        >
          {t(`glossary.relations.kinds.${LOOKS[relation.kind].label}`)}
        </span>
      ))}
      <div className={classes.pill} style={box(centre)} data-centre>
        <Names entry={entry} />
      </div>
      <ul aria-label={t("glossary.relations.title")}>
        {placed.map(({ relation, ...point }) => {
          const name = namesOf(relation.other).title;
          const kind = t(`glossary.relations.kinds.${relation.kind}`);
          return (
            <li key={keyOf(relation)} style={box(point)} data-reveals>
              <Link
                to="/glossary/$id"
                params={{ id: relation.other.id }}
                className={classes.pill}
                aria-label={t("glossary.relations.link", { kind, name })}
                title={name}
                onKeyDown={walk}
              >
                <Names entry={relation.other} />
              </Link>
              {onRemove && (
                <AddButton
                  icon={X}
                  text=""
                  label={t("glossary.relations.remove", { name })}
                  onClick={() => onRemove(relation)}
                />
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function Names({ entry }: { entry: Entry }) {
  const { title, other } = namesOf(entry);
  return (
    <>
      <strong>{title}</strong>
      {other && <small>{other}</small>}
    </>
  );
}
