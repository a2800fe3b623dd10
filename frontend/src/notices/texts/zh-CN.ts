import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  title: "通知",
  lead: "你关注的资产及其上游发生的变更。",
  markSeen: "全部标为已读",
  unseen: "未读",
  empty: "没有通知",
  emptyHint: "你关注的资产或其上游发生结构变更、被弃用或被删除时，会在这里通知你。",
  kinds: {
    SCHEMA_CHANGED: "的结构已变更",
    DEPRECATED: "已弃用",
    DELETED: "已删除",
  },
  upstreamOf: "你关注了它的下游：",
  within: "你关注了它所在的：",
  changesOf: "{{name}} 中变更的字段",
  followed: "我的关注",
  followsNothing: "还没有关注任何资产。可在表、数据库或看板的页面上点击“关注”。",
  unfollow: "取消关注",
  unfollowNamed: "取消关注 {{name}}",
};
