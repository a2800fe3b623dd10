import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  classifications: {
    title: "分类标签",
    about: "标明数据应如何对待的标签，会沿血缘传播到由它加工出的所有数据。",
    counted: "资产数",
    none: "还没有分类标签",
    noneHint: "数据管家可以定义标签，例如用 PII 表示个人信息。",
    superTypes: "上级标签",
    superTypesHint: "带有此标签的资产也视为带有上级标签，此标签会继承上级的属性。",
    subTypes: "下级标签",
    newSubtag: "新建下级标签",
    search: "在搜索中打开",
    holders: "带有此标签的资产",
    unused: "还没有资产带有此标签",
    unusedHint: "可以在资产页打标签，也可以在搜索中批量操作。",
  },
};
