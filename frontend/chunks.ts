import type { Rolldown } from "vite";

/** A group of the modules whose paths, without their endings, end in one of the patterns. */
function group(name: string, ...patterns: string[]): Rolldown.CodeSplittingGroup {
  return { name, test: new RegExp(`/(${patterns.join("|")})\\.(tsx?|m?js|module\\.css)$`) };
}

/**
 * Left alone, the bundler makes a file for each set of pages that share code, and one page needs a
 * hundred. Each request costs the browser more than a few kilobytes of unused code do.
 *
 * A group also takes all that its modules import, unless an earlier group has it.
 */
export const chunkGroups = [
  // All that GraphiQL's page shares with the app.
  group("base", "app/mount", "session/viewer", "node_modules/(react|react-dom|urql)/.+"),
  group(
    "common",
    "src/theme/\\w+",
    "app/router",
    "api/(readAhead|usePagedList)",
    "i18n/use\\w+",
    "session/useAbilities",
    "src/ui/(Breadcrumb|Card|CopyButton|Count|FilterInput|Page|Paged|Virtual|table|useSheetDownload)",
    "entity/(About|Certified|Chips|Description|EntityLink|EntityList|StateChip|TagChips|edit/targets)",
    "search/(LazyEmptyCatalog|results/Highlighted)",
    "@mantine/core/.+/(Checkbox|Group|NativeSelect|SegmentedControl)",
    "@mantine/hooks/.+/use-window-event",
    "lucide-react/.+",
  ),
  group("dialogs", "app/Background"),
  group(
    "editing",
    "src/ui/Aside",
    "imports/SheetMenu",
    "entity/(EntityField|MoreMenu|TechnicalDetails|isMangledId|useViewRecord)",
    "entity/edit/(EditableChips|EditableDescription|NameDialog|TranslationsDialog|deletion)",
  ),
  group("tree", "@headless-tree/.+", "browse/(browse|useTreeRows)"),
  group("map", "map/(MapPage|readAhead)"),
  group("search", "search/(SearchPage|readAhead)"),
  group("asset", "asset/(AssetPage|AssetOverview|readAhead)"),
  group("glossary", "glossary/(GlossaryLayout|EntryPage)"),
  group("lineageReading", "lineage/readAhead"),
];
