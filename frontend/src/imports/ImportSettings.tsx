import { Checkbox, NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../gql";
import { ENCODINGS, isArchive, isScript, isText } from "./files";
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
  const { t } = useTranslation();
  const { file, options, report, adjust } = state;
  const [{ data }] = useQuery({ query: DestinationsDocument, pause: !asksInto });
  if (!file || !options || !report) return null;
  const isSql = Boolean(report.dialect || options.reading) || isScript(file.name);
  const glossaries = (asksInto && !isSql && !isArchive(file.name) && data?.glossaries.nodes) || [];
  return (
    <div className={classes.settings}>
      {isSql && (
        <ScriptSettings
          reading={options.reading}
          report={report}
          onApply={(reading) => adjust({ reading })}
        />
      )}
      {glossaries.length > 0 && (
        <NativeSelect
          label={t("imports.into")}
          data={[
            { value: "", label: t("imports.intoAsSaid") },
            ...glossaries.map(({ name, qualifiedName }) => ({ value: qualifiedName, label: name })),
          ]}
          value={options.into ?? ""}
          onChange={({ currentTarget }) => adjust({ into: currentTarget.value || undefined })}
        />
      )}
      {(isText(file.name) || options.encoding) && (
        <NativeSelect
          label={t("imports.encoding")}
          data={ENCODINGS}
          value={options.encoding ?? "UTF-8"}
          onChange={({ currentTarget }) => adjust({ encoding: currentTarget.value })}
        />
      )}
      {isSql && isArchive(file.name) && (
        <Checkbox
          label={t("imports.prune")}
          checked={options.prune ?? false}
          onChange={({ currentTarget }) => adjust({ prune: currentTarget.checked })}
        />
      )}
      {!isSql && report.invalid > 0 && (
        <Checkbox
          label={t("imports.skipInvalid", { count: report.invalid })}
          checked={options.skipInvalid}
          onChange={({ currentTarget }) => adjust({ skipInvalid: currentTarget.checked })}
        />
      )}
    </div>
  );
}
