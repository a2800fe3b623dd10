import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  banner: {
    checks_other: "有 {{count, number}} 项质量检查未通过。",
    run: "此作业最近一次运行失败。",
    writer: "写入此资产的作业最近一次运行失败。",
    why: "查看失败详情",
  },
  runs: {
    title: "最近运行",
    state: "状态",
    started: "开始时间",
    duration: "耗时",
    job: "作业",
    error: "错误信息",
    more: "显示更早的运行",
    states: {
      UNKNOWN: "未知",
      RUNNING: "运行中",
      SUCCEEDED: "成功",
      SKIPPED: "已跳过",
      ABORTED: "已中止",
      FAILED: "失败",
    },
  },
  checks: {
    title: "质量检查",
    state: "结果",
    name: "检查项",
    column: "字段",
    source: "来源",
    checked: "检查时间",
    states: {
      NOT_RUN: "未运行",
      PASSED: "通过",
      WARNED: "警告",
      FAILED: "未通过",
    },
  },
};
