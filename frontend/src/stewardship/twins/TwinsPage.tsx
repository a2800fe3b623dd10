import { CopyCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { EntityLink } from "../../entity/EntityLink";
import { kindAndPlace } from "../../entity/labels";
import { useLanguage } from "../../i18n/useLanguage";
import { MergeButton } from "../../merging/MergeButton";
import { LikelyTwinsDocument, type Twins } from "../../merging/twins";
import { Card, CardFooter } from "../../ui/Card";
import { Muted } from "../../ui/Facts";
import { Loaded } from "../../ui/Loaded";
import { EmptyState } from "../../ui/States";
import table from "../../ui/table.module.css";
import { usePageTitle } from "../../ui/usePageTitle";
import classes from "../stewardship.module.css";

const MOST_PAIRS = 200;
const PARTS = ["duplicate", "original"] as const;

export function TwinsPage() {
  const { t } = useTranslation("stewardship");
  const variables = { first: MOST_PAIRS, language: useLanguage() };
  const query = useQuery({ query: LikelyTwinsDocument, variables });
  usePageTitle(t("twins.title"));
  return (
    <Card
      header={
        <>
          <h2>{t("twins.title")}</h2>
          <Muted>{t("twins.meaning")}</Muted>
        </>
      }
    >
      <Loaded query={query}>
        {({ likelyTwins }) =>
          likelyTwins.length === 0 ? (
            <EmptyState icon={CopyCheck} title={t("twins.empty")} text={t("twins.emptyHint")} />
          ) : (
            <TwinTable rows={likelyTwins} />
          )
        }
      </Loaded>
    </Card>
  );
}

function TwinTable({ rows }: { rows: Twins[] }) {
  const { t } = useTranslation("stewardship");
  const { t: common } = useTranslation();
  return (
    <>
      <table className={`${table.table} ${classes.rows}`}>
        <thead>
          <tr>
            {PARTS.map((part) => (
              <th key={part} scope="col">
                {t(`twins.${part}`)}
              </th>
            ))}
            <td className={classes.action} />
          </tr>
        </thead>
        <tbody>
          {rows.map((twins) => (
            <tr key={`${twins.duplicate.id} ${twins.original.id}`}>
              {PARTS.map((part) => (
                <td key={part} className={classes.asset} data-label={t(`twins.${part}`)}>
                  <EntityLink entity={twins[part]} />
                  <p>{kindAndPlace(twins[part], common)}</p>
                </td>
              ))}
              <td>
                <MergeButton twins={twins} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === MOST_PAIRS && (
        <CardFooter>{t("twins.cut", { most: MOST_PAIRS })}</CardFooter>
      )}
    </>
  );
}
