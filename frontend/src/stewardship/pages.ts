// One file to load, and one list of its imports in the code that every page loads.
export { ReportsPage } from "./reports/ReportsPage";
export { TagRulesPage } from "./rules/TagRulesPage";
export { StewardshipLayout } from "./StewardshipLayout";
export { SuggestionsPage } from "./suggestions/SuggestionsPage";
export { TwinsPage } from "./twins/TwinsPage";
