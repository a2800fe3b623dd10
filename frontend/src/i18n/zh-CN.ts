import { zhCN as app } from "../app/texts/zh-CN";
import { zhCN as asset } from "../asset/texts/zh-CN";
import { zhCN as browse } from "../browse/texts/zh-CN";
import { zhCN as classifications } from "../classifications/texts/zh-CN";
import { zhCN as domains } from "../domains/texts/zh-CN";
import { zhCN as entity } from "../entity/texts/zh-CN";
import { zhCN as glossary } from "../glossary/texts/zh-CN";
import { zhCN as history } from "../history/texts/zh-CN";
import { zhCN as imports } from "../imports/texts/shared.zh-CN";
import { zhCN as lineage } from "../lineage/texts/zh-CN";
import { zhCN as map } from "../map/texts/zh-CN";
import { zhCN as search } from "../search/texts/zh-CN";
import { zhCN as sql } from "../sql/texts/zh-CN";
import { zhCN as types } from "../types/texts/zh-CN";
import { zhCN as ui } from "../ui/texts/zh-CN";

export const zhCN = {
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
