import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  browse: {
    filterTree: "筛选",
    filterList: "筛选列表",
    meaning: "含义",
    kind: "类别",
    place: "位置",
    owner: "负责人",
    tags: "分类标签",
    assets: "资产",
    everyKind: "全部类别",
    filteredOut: "没有符合筛选条件的结果",
    missingHint: "它可能已被删除，或链接不完整。",
  },
};
