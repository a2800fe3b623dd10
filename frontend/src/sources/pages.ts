// One file to load, and one list of its imports in the code that every page loads.
export { NewSourcePage } from "./NewSourcePage";
export { OnlyAdministrators } from "./OnlyAdministrators";
export { SourcePage } from "./SourcePage";
export { SourcesPage } from "./SourcesPage";
