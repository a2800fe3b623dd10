import { Button, VisuallyHidden } from "@mantine/core";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { chosenIn, isNarrowed, LIST_PARAMS, toggled, widened } from "../filters";
import { useSearchView } from "../useSearchView";
import classes from "./Facets.module.css";
import { ValueName } from "./ValueName";

/** All that narrows the search, in one line, since the facets may be scrolled or folded away. */
export function ChosenFilters() {
  const { t } = useTranslation();
  const { params, show, change } = useSearchView();
  if (!isNarrowed(params)) return null;
  return (
    <div className={classes.chosen}>
      {LIST_PARAMS.flatMap((list) =>
        chosenIn(params, list).map((value) => (
          <Chip
            key={`${list} ${value}`}
            facet={t(`search.facets.${list}`)}
            onRemove={() => show(toggled(params, list, value))}
          >
            <ValueName list={list} value={value} />
          </Chip>
        )),
      )}
      {params.mine && (
        <Chip onRemove={() => change({ mine: undefined })}>{t("search.onlyMine")}</Chip>
      )}
      {params.also && <Chip onRemove={() => change({ also: undefined })}>{t("search.also")}</Chip>}
      <Button variant="subtle" h={26} px="sm" onClick={() => show(widened(params))}>
        {t("search.clearAll")}
      </Button>
    </div>
  );
}

function Chip(props: { facet?: string; onRemove: () => void; children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <button type="button" className={classes.chip} onClick={props.onRemove}>
      <VisuallyHidden>{t("actions.remove")} </VisuallyHidden>
      {props.facet} <strong>{props.children}</strong>
      <X size={14} />
    </button>
  );
}
