export const en = {
  shell: {
    skip: "Skip to the content",
    sections: "Main",
    language: "Language: {{shortName}}",
    menu: "Go to a section",
    nav: {
      map: "Data map",
      search: "Search",
      glossary: "Glossary",
      classifications: "Classifications",
      domains: "Domains",
      types: "Types",
      sql: "SQL",
      imports: "Import",
    },
  },
  theme: {
    label: "Theme",
    light: "Light",
    dark: "Dark",
    auto: "Same as the system",
  },
  account: {
    label: "Account",
    graphiql: "Explore the API",
    notices: "Open-source notices",
    signOut: "Sign out",
    roles: {
      VIEWER: "Viewer",
      EDITOR: "Editor",
      ADMINISTRATOR: "Administrator",
    },
  },
  signIn: {
    title: "Sign in",
    tagline: "What data you have, what it means and where it comes from.",
    name: "User name",
    password: "Password",
    hint: "New server? It printed the password for “admin” when it first started.",
    badPassword: "That user name and password do not match.",
    badLink: "This link no longer works. Sign in with your password.",
  },
  notFound: {
    title: "There is no such page",
    text: "The address may be mistyped or out of date.",
    action: "Search the catalog",
  },
} as const;
