import type { Translation } from "../../i18n/translation";
import type { en } from "./shared.en";

export const zhCN: Translation<typeof en> = {
  imports: {
    title: "导入",
    integrations: "Hook 与 Webhook",
    exportArchive: "导出",
    notUnderstood: "未能解析",
    sheet: "导入表格",
    bringBack: "导入修改后的表格",
    finish: "完成",
    change: "变化",
    export: {
      XLSX: "导出为 Excel",
      CSV: "导出为 CSV",
      failed: "未能生成表格",
    },
  },
};
