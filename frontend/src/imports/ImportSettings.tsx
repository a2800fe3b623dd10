import { Checkbox, NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../gql";
import { FeedSettings } from "./FeedSettings";
import { ENCODINGS, isArchive, isFeed, isScript, isText, unzippedName } from "./files";
import classes from "./imports.module.css";
import { ScriptSettings } from "./ScriptSettings";
import type { ImportState } from "./useImport";

const DestinationsDocument = graphql(`
  query ImportDestinations {
    glossaries(first: 1000) { nodes { id name qualifiedName } }
  }
`);

/** How the file is read. Each change makes a new preview. */
export function ImportSettings({ state, asksInto }: { state: ImportState; asksInto: boolean }) {
  const { t } = useTranslation("imports");
  const { file, options, report, adjust } = state;
  const [{ data }] = useQuery({ query: DestinationsDocument, pause: !asksInto });
  if (!file || !options || !report) return null;
  const name = unzippedName(file.name);
  const isSql = !isFeed(name) && (Boolean(report.dialect || options.reading) || isScript(name));
  const isSheet = !isSql && !isArchive(name) && !isFeed(name);
  const glossaries = (asksInto && isSheet && data?.glossaries.nodes) || [];
  return (
    <div className={classes.settings}>
      {isSql && (
        <ScriptSettings
          reading={options.reading}
          report={report}
          onApply={(reading) => adjust({ reading })}
        />
      )}
      {isFeed(name) && (
        <FeedSettings
          system={options.reading?.system}
          onApply={(system) => adjust({ reading: { system } })}
        />
      )}
      {glossaries.length > 0 && (
        <NativeSelect
          label={t("into")}
          data={[
            { value: "", label: t("intoAsSaid") },
            ...glossaries.map(({ name, qualifiedName }) => ({ value: qualifiedName, label: name })),
          ]}
          value={options.into ?? ""}
          onChange={({ currentTarget }) => adjust({ into: currentTarget.value || undefined })}
        />
      )}
      {(isText(name) || options.encoding) && (
        <NativeSelect
          label={t("encoding")}
          data={ENCODINGS}
          value={options.encoding ?? "UTF-8"}
          onChange={({ currentTarget }) => adjust({ encoding: currentTarget.value })}
        />
      )}
      {isSql && isArchive(name) && (
        <Checkbox
          label={t("prune")}
          checked={options.prune ?? false}
          onChange={({ currentTarget }) => adjust({ prune: currentTarget.checked })}
        />
      )}
      {!isSql && report.invalid > 0 && (
        <Checkbox
          label={t("skipInvalid", { count: report.invalid })}
          checked={options.skipInvalid}
          onChange={({ currentTarget }) => adjust({ skipInvalid: currentTarget.checked })}
        />
      )}
    </div>
  );
}
