import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  shell: {
    skip: "跳到正文",
    sections: "主导航",
    language: "语言：{{shortName}}",
    menu: "打开导航菜单",
    notices: "通知",
    unseenNotices: "通知：{{count, number}} 条未读",
    nav: {
      map: "数据地图",
      search: "搜索",
      glossary: "术语表",
      classifications: "分类标签",
      domains: "业务域",
      stewardship: "数据治理",
      types: "类型",
      sql: "SQL",
      imports: "导入",
    },
  },
  theme: {
    label: "主题",
    light: "浅色",
    dark: "深色",
    auto: "跟随系统",
  },
  account: {
    label: "账户",
    graphiql: "浏览 API",
    notices: "开源声明",
    signOut: "退出登录",
    roles: {
      VIEWER: "查看者",
      EDITOR: "编辑者",
      ADMINISTRATOR: "管理员",
    },
  },
  signIn: {
    title: "登录",
    tagline: "有哪些数据，是什么含义，从哪里来。",
    name: "用户名",
    password: "密码",
    hint: "首次使用？服务器第一次启动时已输出 admin 的密码。",
    badPassword: "用户名或密码不正确。",
    badLink: "此链接已失效，请使用密码登录。",
  },
  notFound: {
    title: "页面不存在",
    text: "地址可能有误或已过期。",
    action: "搜索数据目录",
  },
};
