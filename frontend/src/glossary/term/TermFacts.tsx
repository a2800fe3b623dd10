import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { TermChips } from "../../entity/Chips";
import { EntityLink } from "../../entity/EntityLink";
import { EditableTags } from "../../entity/edit/EditableChips";
import { useEditable } from "../../entity/viewpoint";
import { useFormat } from "../../i18n/useFormat";
import { AsideSection } from "../../ui/Aside";
import { Fact, Facts, Muted } from "../../ui/Facts";
import { Markdown } from "../../ui/Markdown";
import type { FullEntry, Term } from "../entryQuery";
import { namesOf } from "../names";
import { splitFormula } from "./formula";
import classes from "./term.module.css";

export function TermFacts({ entry, term }: { entry: FullEntry; term: Term }) {
  const { t } = useTranslation();
  const format = useFormat();
  const editable = useEditable("TAG");
  const { metric, steward, summary, categories, examples } = term;
  const columnId = metric?.authority?.role === "COLUMN" && metric.authority.id;
  return (
    <section className={classes.facts} aria-label={t("asset.summary")}>
      {metric && (
        <AsideSection title={t("fields.formula")}>
          <Formula formula={metric.formula} relations={term.relations} />
          {(metric.grain || metric.authority) && (
            <Facts>
              {metric.grain && <Fact label={t("fields.grain")}>{metric.grain}</Fact>}
              {metric.authority && (
                <Fact label={t("fields.authority")}>
                  <span className={classes.authority}>
                    <EntityLink entity={metric.authority} />
                  </span>
                  {columnId && (
                    <Anchor
                      inherit
                      renderRoot={(props) => (
                        <Link
                          {...props}
                          to="/asset/$id"
                          params={{ id: columnId }}
                          search={{ tab: "derivation" }}
                        />
                      )}
                    >
                      {t("asset.tabs.derivation")}
                    </Anchor>
                  )}
                </Fact>
              )}
            </Facts>
          )}
        </AsideSection>
      )}
      <Facts>
        {summary && summary !== entry.description && (
          <Fact label={t("fields.shortDescription")}>{summary}</Fact>
        )}
        <Fact label={t("fields.steward")}>
          {steward ? <EntityLink entity={steward} /> : <Muted>{t("entity.noOwner")}</Muted>}
        </Fact>
        {categories.length > 1 && (
          <Fact label={t("fields.categories")}>
            {categories.map(({ id, entity }) => (
              <Link key={id} to="/glossary/$id" params={{ id }} className={classes.category}>
                {namesOf(entity).title}
              </Link>
            ))}
          </Fact>
        )}
        {term.usage && <Fact label={t("fields.usage")}>{term.usage}</Fact>}
        {term.abbreviation && <Fact label={t("fields.abbreviation")}>{term.abbreviation}</Fact>}
        {(editable || entry.classifications.length > 0) && (
          <Fact label={t("entity.tags")}>
            <EditableTags entity={entry} />
          </Fact>
        )}
        <Fact label={t("asset.updated")}>
          <time dateTime={entry.updatedAt}>{format.date(entry.updatedAt)}</time>
          <Muted>{t("asset.by", { author: entry.updatedBy })}</Muted>
        </Fact>
      </Facts>
      {examples.length > 0 && (
        <AsideSection title={t("fields.examples")}>
          {[...new Set(examples)].map((example) => (
            <Markdown key={example} text={example} inline />
          ))}
        </AsideSection>
      )}
    </section>
  );
}

function Formula({ formula, relations }: { formula: string } & Pick<Term, "relations">) {
  const related = relations
    .flatMap(({ terms }) => terms)
    .map(({ id, entity }) => ({
      id,
      title: namesOf(entity).title,
      names: [entity.name, ...entity.translations.flatMap(({ name }) => name || [])],
    }));
  const titles = new Map(related.map(({ id, title }) => [id, title]));
  return (
    <p className={classes.formula}>
      {[...splitFormula(formula, related).entries()].map(([position, { text, termId }]) =>
        termId ? (
          <TermChips
            key={position}
            terms={[{ id: termId, name: text, displayName: titles.get(termId) ?? null }]}
          />
        ) : (
          text
        ),
      )}
    </p>
  );
}
