import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  asset: {
    missing: "数据目录中没有此资产",
    missingHint: "它可能已被永久删除，或链接不完整。",
    catalog: "数据目录",
    breadcrumb: "所在位置",
    sections: "资产内容",
    summary: "概要",
    tabs: {
      columns: "字段",
      contents: "包含内容",
      code: "SQL",
      lineage: "血缘",
      related: "相关资产",
      attributes: "属性",
    },
    technical: {
      label: "技术信息",
      type: "类型",
      qualifiedName: "限定名",
      id: "ID",
      version: "版本",
    },
    created: "创建时间",
    updated: "最近更新",
    by: "（{{author}}）",
    neighbours: "来源与去向",
    openGraph: "打开血缘图",
    referencedBy: "被 {{kind}} 引用为“{{field}}”",
    noAttributes: "没有其他属性",
    noAttributesHint: "导入或编辑后，属性会显示在这里。",
    yes: "是",
    no: "否",
  },
  columns: {
    find: "查找字段",
    subset: "显示哪些字段",
    subsets: {
      all: "全部",
      tagged: "有标签",
      undocumented: "无描述",
    },
    documented: "已描述 {{documented, number}} / {{total, number}}",
    type: "类型",
    meaning: "含义",
    undescribed: "暂无描述",
    noMatch: "没有符合筛选条件的字段",
    lineageOf: "{{name}} 的血缘：上游 {{upstream}} 个，下游 {{downstream}} 个",
  },
};
