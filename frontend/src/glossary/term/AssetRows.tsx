import { Checkbox } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Certified } from "../../entity/Certified";
import { EntityLink } from "../../entity/EntityLink";
import { kindLabel, ownerNames, placeOf, titleOf } from "../../entity/labels";
import { TagChips } from "../../entity/TagChips";
import { graphql } from "../../gql";
import type { TermAssetFragment } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import table from "../../ui/table.module.css";
import { VirtualBody } from "../../ui/Virtual";
import classes from "./term.module.css";

graphql(`
  fragment TermAsset on Entity {
    ...PickerOption
    ...EntityChips
    lifecycle { state }
    ownerName
    owners { id name role displayName(language: $language) }
    downstreamCount
  }
`);

type Props = {
  assets: TermAssetFragment[];
  /** Undefined for those who may not edit. */
  chosen: string[] | undefined;
  onChoose: (ids: string[]) => void;
};

export function AssetRows({ assets, chosen, onChoose }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const ticked = new Set(chosen);
  const isAll = ticked.size === assets.length;
  return (
    <table className={`${table.table} ${classes.assets}`} aria-label={t("glossary.assets.title")}>
      <thead>
        <tr>
          {chosen && (
            <td className={classes.tick}>
              <Checkbox
                aria-label={t("glossary.assets.chooseAll")}
                checked={isAll}
                indeterminate={!isAll && ticked.size > 0}
                onChange={() => onChoose(isAll ? [] : assets.map(({ id }) => id))}
              />
            </td>
          )}
          <th scope="col" className={classes.assetName}>
            {t("actions.name")}
          </th>
          <th scope="col" className={classes.slim}>
            {t("glossary.assets.kind")}
          </th>
          <th scope="col">{t("glossary.assets.place")}</th>
          <th scope="col">{t("entity.owner")}</th>
          <th scope="col">{t("entity.tags")}</th>
          <th scope="col" className={classes.slim} data-number>
            {t("glossary.assets.feeds")}
          </th>
        </tr>
      </thead>
      <VirtualBody items={assets} keyOf={({ id }) => id} rowHeight={36}>
        {(asset, row) => (
          <tr key={asset.id} {...row}>
            {chosen && (
              <td className={classes.tick}>
                <Checkbox
                  aria-label={t("glossary.assets.choose", { name: titleOf(asset) })}
                  checked={ticked.has(asset.id)}
                  onChange={({ currentTarget: { checked } }) =>
                    onChoose(
                      checked ? [...chosen, asset.id] : chosen.filter((id) => id !== asset.id),
                    )
                  }
                />
              </td>
            )}
            <th scope="row" className={classes.assetName}>
              <div>
                <EntityLink entity={asset} />
                {asset.lifecycle?.state === "CERTIFIED" && <Certified />}
              </div>
            </th>
            <td className={classes.quiet}>{kindLabel(asset, t)}</td>
            <td className={classes.quiet}>{placeOf(asset)}</td>
            <td>{ownerNames(asset)}</td>
            <td>
              <div className={classes.tags}>
                <TagChips tags={asset.classifications} holderId={asset.id} />
              </div>
            </td>
            <td data-number>{format.number(asset.downstreamCount)}</td>
          </tr>
        )}
      </VirtualBody>
    </table>
  );
}
