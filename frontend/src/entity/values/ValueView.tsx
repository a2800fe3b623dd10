import { Stack } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import * as v from "valibot";
import { graphql } from "../../gql";
import { useFormat } from "../../i18n/useFormat";
import { useLanguage } from "../../i18n/useLanguage";
import { Fact, Facts } from "../../ui/Facts";
import { LongText } from "../../ui/LongText";
import { EntityLink } from "../EntityLink";
import { isGuid } from "../isGuid";
import { SqlValue, SqlValueView } from "./SqlValues";
import { isBlank, isRecord } from "./valueTypes";

const MOMENT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

/** Any attribute's value, as words, lists and links rather than JSON. */
export function ValueView({ value }: { value: unknown }) {
  const { t } = useTranslation();
  const format = useFormat();
  if (isBlank(value)) return "–";
  if (typeof value === "boolean") return value ? t("values.yes") : t("values.no");
  if (Array.isArray(value)) {
    return (
      <Stack gap="xs" miw={0}>
        {[...value.entries()].map(([position, item]) => (
          <div key={position}>
            <ValueView value={item} />
          </div>
        ))}
      </Stack>
    );
  }
  if (v.is(SqlValue, value)) return <SqlValueView value={value} />;
  if (isRecord(value)) {
    return (
      <Facts>
        {Object.entries(value).map(([key, item]) => (
          <Fact key={key} label={key}>
            <ValueView value={item} />
          </Fact>
        ))}
      </Facts>
    );
  }
  const text = String(value);
  if (MOMENT.test(text)) return format.time(text);
  return isGuid(text) ? <Reference id={text} /> : <LongText text={text} />;
}

const ReferenceDocument = graphql(`
  query Reference($id: ID!, $language: String) {
    entity(id: $id) { ...EntityTitle }
  }
`);

function Reference({ id }: { id: string }) {
  const variables = { id, language: useLanguage() };
  const [{ data, fetching }] = useQuery({ query: ReferenceDocument, variables });
  if (data?.entity) return <EntityLink entity={data.entity} />;
  return fetching ? "…" : id;
}
