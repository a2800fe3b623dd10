import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { useLanguage } from "../i18n/useLanguage";
import { describeError } from "../ui/describeError";
import { InlineError, Loading } from "../ui/States";
import classes from "./derivation.module.css";
import { DerivationsDocument } from "./derivations";
import { WayFacts } from "./WayFacts";

type Props = { columnId: string; jobId: string; fallback: ReactNode };

/** For the panel of a column's edge: how one job fills that column. */
export default function EdgeDerivation({ columnId: id, jobId, fallback }: Props) {
  const { t } = useTranslation();
  const variables = { id, language: useLanguage() };
  const [{ data, error }] = useQuery({ query: DerivationsDocument, variables });
  if (error) return <InlineError>{describeError(error, t)}</InlineError>;
  if (!data) return <Loading />;
  const ways = data.derivations.filter(({ job }) => job?.id === jobId);
  if (ways.length === 0) return fallback;
  return (
    <div className={classes.narrow}>
      {[...ways.entries()].map(([position, way]) => (
        <WayFacts key={position} way={way} />
      ))}
      <Link to="/asset/$id" params={{ id }} search={{ tab: "derivation" }}>
        {t("asset.tabs.derivation")}
      </Link>
    </div>
  );
}
