import { Button, Checkbox } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { RoleIcon } from "../entity/EntityLink";
import { humanize } from "../entity/labels";
import { isRole } from "../entity/roles";
import { useFormat } from "../i18n/useFormat";
import classes from "./Facets.module.css";
import { type FacetParam, type SearchParams, toggleFacet } from "./params";
import type { FacetCounts } from "./useSearchResults";

const FOLDED_LENGTH = 8;

type Props = {
  counts: FacetCounts | undefined;
  params: SearchParams;
  onChange: (params: SearchParams) => void;
};

export function Facets(props: Props) {
  const { t } = useTranslation();
  const { params, onChange } = props;
  return (
    <div className={classes.facets}>
      <Facet {...props} facet="role" label={(role) => <RoleLabel name={role} />} />
      <Facet {...props} facet="tag" label={(tag) => <span>{tag}</span>} />
      <Facet {...props} facet="type" label={(type) => <span>{humanize(type)}</span>} />
      <Checkbox
        classNames={{ root: classes.choice, label: classes.label }}
        label={t("search.includeDeleted")}
        checked={Boolean(params.deleted)}
        onChange={() =>
          onChange({ ...params, deleted: params.deleted ? undefined : "shown", after: undefined })
        }
      />
    </div>
  );
}

function RoleLabel({ name }: { name: string }) {
  const { t } = useTranslation();
  if (!isRole(name)) return <span>{humanize(name)}</span>;
  return (
    <>
      <RoleIcon of={name} size={14} />
      <span>{t(`roles.${name}`)}</span>
    </>
  );
}

type FacetProps = Props & { facet: FacetParam; label: (value: string) => ReactNode };

function Facet({ facet, label, counts, params, onChange }: FacetProps) {
  const { t } = useTranslation();
  const format = useFormat();
  const [unfolded, setUnfolded] = useState(false);

  const chosen: string[] = params[facet] ?? [];
  const counted = counts?.[facet] ?? [];
  // A chosen value stays listed even without hits, or it could not be let go of.
  const uncounted = chosen.filter((value) => !counted.some((it) => it.value === value));
  const values = [...counted, ...uncounted.map((value) => ({ value, count: 0 }))];
  const shown = values.filter(
    ({ value }, index) => unfolded || index < FOLDED_LENGTH || chosen.includes(value),
  );
  if (values.length === 0) return null;

  return (
    <fieldset className={classes.facet}>
      <legend>{t(`search.facets.${facet}`)}</legend>
      {shown.map(({ value, count }) => (
        <Checkbox
          key={value}
          classNames={{ root: classes.choice, labelWrapper: classes.text, label: classes.label }}
          checked={chosen.includes(value)}
          onChange={() => onChange(toggleFacet(params, facet, value))}
          label={
            <>
              {label(value)} <small>{format.number(count)}</small>
            </>
          }
        />
      ))}
      {(unfolded || shown.length < values.length) && (
        <Button variant="subtle" px="sm" onClick={() => setUnfolded(!unfolded)}>
          {unfolded
            ? t("paging.fewer")
            : t("paging.others", { count: values.length - shown.length })}
        </Button>
      )}
    </fieldset>
  );
}
