import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  search: {
    title: "搜索",
    placeholder: "搜索表、字段、作业或术语",
    count_other: "{{count, number}} 条结果",
    results: "搜索结果",
    filters: "筛选",
    facets: {
      role: "类别",
      tag: "分类标签",
      type: "来源类型",
    },
    includeDeleted: "包含已删除",
    filteredOut: "没有符合筛选条件的结果",
    clearFilters: "清除筛选",
    noMatch: "没有找到与“{{text}}”相关的结果",
    noMatchHint: "请检查拼写，或减少关键词。",
    showEverything: "显示全部",
    pastEnd: "此页已没有结果",
    firstPage: "回到第一页",
    empty: "数据目录还是空的",
    emptyHint: "可以导入 Apache Atlas 的导出文件：",
    emptySettings: "请先设置 GAZETTEER_URL、GAZETTEER_USER 和 GAZETTEER_PASSWORD。",
  },
};
