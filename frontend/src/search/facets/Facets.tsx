import { Button, Checkbox } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { RoleIcon } from "../../entity/EntityLink";
import { isRole } from "../../entity/roles";
import { useFormat } from "../../i18n/useFormat";
import { FilterInput } from "../../ui/FilterInput";
import { chosenIn, toggled } from "../filters";
import { useSearchView } from "../useSearchView";
import classes from "./Facets.module.css";
import { FACETS, type FacetCounts, type FacetParam, useFacets } from "./useFacets";
import { ValueName, valueName } from "./ValueName";

const FOLDED_LENGTH = 5;
const UNFOLDED_LENGTH = 30;
const MOST_VALUES = 1000;

const CHOICE = { root: classes.choice, labelWrapper: classes.text, label: classes.label };

export function Facets() {
  const { t } = useTranslation();
  const { params, change } = useSearchView();
  const countsOf = useFacets(params, FACETS, FOLDED_LENGTH);
  return (
    <div className={classes.facets}>
      {FACETS.map((facet) => (
        <Facet key={facet} facet={facet} amongHits={countsOf(facet)} />
      ))}
      <div>
        <Checkbox
          classNames={CHOICE}
          label={t("search.onlyMine")}
          checked={Boolean(params.mine)}
          onChange={() => change({ mine: params.mine ? undefined : "only" })}
        />
        <Checkbox
          classNames={CHOICE}
          label={t("search.includeDeleted")}
          checked={Boolean(params.deleted)}
          onChange={() => change({ deleted: params.deleted ? undefined : "shown" })}
        />
      </div>
    </div>
  );
}

function Facet({ facet, amongHits }: { facet: FacetParam; amongHits: FacetCounts }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { params, show } = useSearchView();
  const [unfolded, setUnfolded] = useState(false);
  const [wish, setWish] = useState<string>();
  const chosen = chosenIn(params, facet);

  // A facet in use is counted without its own filter, or its other values could never be added.
  const needsOwn = unfolded || chosen.length > 0;
  const own = useFacets({ ...params, [facet]: undefined }, needsOwn ? [facet] : [], MOST_VALUES);
  const counts = (needsOwn && own(facet)) || amongHits;

  const counted = (counts?.values ?? []).map(({ value, count, entity }) => ({
    value,
    count,
    name: valueName(facet, value, t, entity),
  }));
  const listed = counted
    .filter(({ name }) => !unfolded || !wish || name.toLowerCase().includes(wish.toLowerCase()))
    .filter(
      ({ value }, index) =>
        index < (unfolded ? UNFOLDED_LENGTH : FOLDED_LENGTH) || chosen.includes(value),
    );
  // A chosen value stays listed even without hits, or it could not be let go of.
  const uncounted = chosen.filter((value) => !counted.some((it) => it.value === value));
  const shown = [...listed, ...uncounted.map((value) => ({ value, count: 0, name: undefined }))];
  const valueCount = counts?.valueCount ?? 0;
  if (counted.length + uncounted.length === 0) return null;

  const title = t(`search.facets.${facet}`);
  return (
    <fieldset className={classes.facet}>
      <legend>{title}</legend>
      {unfolded && (valueCount > UNFOLDED_LENGTH || wish) && (
        <FilterInput
          className={classes.find}
          label={t("search.findValue", { count: valueCount })}
          value={wish}
          onChange={setWish}
        />
      )}
      {shown.map(({ value, count, name }) => (
        <Checkbox
          key={value}
          classNames={CHOICE}
          checked={chosen.includes(value)}
          onChange={() => show(toggled(params, facet, value))}
          label={
            <>
              {facet === "role" && isRole(value) && <RoleIcon of={value} size={14} />}
              <span title={name}>{name ?? <ValueName list={facet} value={value} />}</span>{" "}
              <small>{format.number(count)}</small>
            </>
          }
        />
      ))}
      {(unfolded || listed.length < valueCount) && (
        <Button variant="subtle" size="xs" px="sm" h={28} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? t("paging.fewer") : t("paging.others", { count: valueCount - listed.length })}
        </Button>
      )}
    </fieldset>
  );
}
