import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const zhCN: Translation<typeof en> = {
  shell: {
    skip: "跳到正文",
    sections: "主导航",
    language: "语言：{{shortName}}",
    menu: "打开导航菜单",
    catalog: "数据目录：{{name}}",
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
    own: "我的账户与令牌",
    administration: "系统管理",
    graphiql: "浏览 API",
    notices: "开源声明",
    signOut: "退出登录",
    roles: {
      viewer: "查看者",
      editor: "编辑者",
      steward: "数据管家",
      administrator: "管理员",
      ingest: "仅采集",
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
    singleSignOn: "使用单点登录",
    failures: {
      SIGN_IN_FAILED: "单点登录未通过。请重试，或联系管理员。",
      UNAUTHENTICATED: "身份提供方的响应无效或已过期，请重试。",
      UNAVAILABLE: "无法连接身份提供方，请稍后重试。",
    },
  },
  notFound: {
    title: "页面不存在",
    text: "地址可能有误或已过期。",
    action: "搜索数据目录",
  },
};
