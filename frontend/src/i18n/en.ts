import { en as app } from "../app/texts/en";
import { en as asset } from "../asset/texts/en";
import { en as browse } from "../browse/texts/en";
import { en as classifications } from "../classifications/texts/en";
import { en as domains } from "../domains/texts/en";
import { en as entity } from "../entity/texts/en";
import { en as glossary } from "../glossary/texts/en";
import { en as history } from "../history/texts/en";
import { en as imports } from "../imports/texts/shared.en";
import { en as lineage } from "../lineage/texts/en";
import { en as map } from "../map/texts/en";
import { en as search } from "../search/texts/en";
import { en as sql } from "../sql/texts/en";
import { en as types } from "../types/texts/en";
import { en as ui } from "../ui/texts/en";

export const en = {
  ...app,
  ...asset,
  ...browse,
  ...classifications,
  ...domains,
  ...entity,
  ...glossary,
  ...history,
  ...imports,
  ...lineage,
  ...map,
  ...search,
  ...sql,
  ...types,
  ...ui,
};
