import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  title: "合并重复项",
  action: "合并",
  maybeSame: "疑似重复：",
  inPlace: "位于 {{place}}",
  likely: "疑似重复",
  other: "将 {{name}} 与哪一项合并",
  orAnother: "或查找其他项",
  duplicate: {
    label: "舍弃",
    fate: "它将被删除，原有链接和名称会指向保留的一项。",
  },
  original: {
    label: "保留",
    fate: "名称和位置不变，并获得另一项的内容、标签和血缘。",
  },
  swap: "互换",
  reason: "原因（可选）",
  trying: "正在检查…",
  takes_other: "将合并 {{count, number}} 个实体，即舍弃的一项及其包含的全部内容。",
  final: "此操作无法撤销。",
  done: "已合并到 {{name}}",
};
