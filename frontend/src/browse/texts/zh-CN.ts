import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  browse: {
    filterTree: "筛选",
    filterList: "筛选列表",
    name: "名称",
    meaning: "含义",
    kind: "类别",
    place: "位置",
    owner: "负责人",
    tags: "分类标签",
    assets: "资产",
    everyKind: "全部类别",
    filteredOut: "没有符合筛选条件的结果",
    clearFilters: "清除筛选",
    delete: "删除 {{name}}",
    deleteQuestion: "要删除 {{name}} 吗？",
    deleted: "已删除 {{name}}",
    created: "已创建 {{name}}",
    saved: "已保存 {{name}}",
    missingHint: "它可能已被删除，或链接不完整。",
  },
};
