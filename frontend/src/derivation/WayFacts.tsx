import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { EntityLink } from "../entity/EntityLink";
import { Fact, Facts, Muted } from "../ui/Facts";
import { ClauseFacts, Few } from "./Clauses";
import type { Column, Derivation } from "./derivations";
import { LastChange } from "./LastChange";

/** Those that were read from SQL, or else the expression that the job's source gave. */
function stepsOf({ steps, expression, line, sources }: Derivation) {
  if (steps.length > 0) return steps;
  if (expression) return [{ name: "", expression, line }];
  // Only SQL that was read shows that a column is a plain copy.
  return line && sources.length > 0 ? [] : undefined;
}

type Props = { way: Derivation; renderSource?: (source: Column) => ReactNode };

/** All that is known of one way in which a column is filled. */
export function WayFacts({ way, renderSource }: Props) {
  const { t } = useTranslation();
  const { job, file, line, sources, influences, filters } = way;
  const link = (column: Column) => <EntityLink entity={column} />;
  return (
    <Facts>
      <ClauseFacts steps={stepsOf(way)} filters={filters} />
      {sources.length > 0 && (
        <Fact label={t("sql.direct")}>
          <Few items={sources}>{renderSource ?? link}</Few>
        </Fact>
      )}
      {influences.length > 0 && (
        <Fact label={t("sql.indirect")}>
          <Few items={influences} isIndirect>
            {link}
          </Few>
        </Fact>
      )}
      <Fact label={t("sql.derivation.place")}>
        {job ? (
          <Link to="/asset/$id" params={{ id: job.id }} search={{ tab: "code" }}>
            {file ?? job.name}
          </Link>
        ) : (
          <Muted>{t("sql.derivation.noJob")}</Muted>
        )}
        {line && <Muted>{t("sql.line", { line })}</Muted>}
      </Fact>
      {job && <LastChange jobId={job.id} />}
    </Facts>
  );
}
