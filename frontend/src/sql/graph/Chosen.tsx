import { Anchor } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { ClauseFacts, Few } from "../../derivation/Clauses";
import { EntityLink } from "../../entity/EntityLink";
import { fullName } from "../../lineage/graph/graph";
import { Fact, Facts, Muted } from "../../ui/Facts";
import classes from "../sql.module.css";
import type { ScriptGraph } from "./scriptGraph";

type Props = { graph: ScriptGraph; selected: string | undefined; onSelect: (id: string) => void };

/** How the chosen table or column is filled. With none chosen, the tables that have pages. */
export function Chosen({ graph, selected = "", onSelect }: Props) {
  const { t } = useTranslation();
  const node = graph.nodes.get(graph.edges.get(selected)?.to ?? selected);
  const tables = node ? [graph.tables.get(node.holder?.id ?? node.id)] : [...graph.tables.values()];
  const known = tables.flatMap((table) => table?.entity ?? []);
  const fillings = graph.fillings.get(node?.id ?? "") ?? [];
  const sources = (isIndirect: boolean) =>
    [...graph.edges.values()]
      .filter((edge) => edge.to === node?.id && edge.isIndirect === isIndirect)
      .flatMap(({ from }) => graph.nodes.get(from) ?? []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className={classes.chosen} aria-label={t("sql.details")} tabIndex={0}>
      {node ? <h2>{fullName(node)}</h2> : <Muted>{t("sql.chooseHint")}</Muted>}
      <Facts>
        {[...fillings.entries()].map(([position, { load, output }]) => (
          <ClauseFacts key={position} steps={output?.steps} filters={load.filters} />
        ))}
        {[false, true].map(
          (isIndirect) =>
            sources(isIndirect).length > 0 && (
              <Fact key={String(isIndirect)} label={t(isIndirect ? "sql.indirect" : "sql.direct")}>
                <Few items={sources(isIndirect)} isIndirect={isIndirect}>
                  {(source) => (
                    <Anchor component="button" inherit onClick={() => onSelect(source.id)}>
                      {fullName(source)}
                    </Anchor>
                  )}
                </Few>
              </Fact>
            ),
        )}
        {known.length > 0 && (
          <Fact label={t("sql.standing.known")}>
            <Few items={known}>{(entity) => <EntityLink entity={entity} />}</Few>
          </Fact>
        )}
      </Facts>
    </section>
  );
}
