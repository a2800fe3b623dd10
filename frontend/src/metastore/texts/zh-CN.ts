import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  rows: "行数",
  size: "大小",
  served: {
    title: "元存储",
    text: "计算引擎通过 Hive Metastore 使用此资产。",
    keys: "分区字段",
  },
  partitions: {
    count_other: "共 {{count, number}} 个分区",
    matching_other: "{{count, number}} 个分区符合条件",
    filter: "筛选分区",
    example: "例如 {{example}}",
    apply: "筛选",
    name: "分区",
    added: "添加时间",
    location: "存储位置",
    none: "暂无分区",
    noneHint: "计算引擎添加分区后，会显示在这里。",
    noMatch: "没有符合条件的分区",
  },
};
