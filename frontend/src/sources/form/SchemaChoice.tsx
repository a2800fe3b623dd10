import { Checkbox, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { FieldGroup } from "../../types/FormPage";
import { Muted } from "../../ui/Facts";
import { TRAITS } from "../kinds";
import classes from "../sources.module.css";
import type { SourceForm } from "./useSourceForm";

const FILTERED_ABOVE = 12;
const MOST_SHOWN = 120;

export function SchemaChoice({ form }: { form: SourceForm }) {
  const { t } = useTranslation("sources");
  const { answer, schemas: chosen, setSchemas, connection } = form;
  const [stored] = useState(chosen ?? []);
  const [filter, setFilter] = useState("");
  const { parts } = TRAITS[connection.kind];
  if (!parts) return null;

  const readability = new Map(answer?.schemas.map(({ name, isReadable }) => [name, isReadable]));
  const names = [...new Set([...readability.keys(), ...stored, ...(chosen ?? [])])];
  const matches = names.filter((name) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const shown = matches.slice(0, MOST_SHOWN);

  function remarkOn(name: string) {
    if (!answer || readability.get(name)) return undefined;
    return t(readability.has(name) ? "schemas.unreadable" : "schemas.absent");
  }

  return (
    <FieldGroup title={t(`schemas.${parts}`)}>
      <Checkbox
        label={t("schemas.all")}
        description={t("schemas.allHint")}
        checked={!chosen}
        // The server takes no choice to mean all, so the form must not be sent with none.
        ref={(input) =>
          input?.setCustomValidity(chosen?.length === 0 ? t("schemas.chooseOne") : "")
        }
        onChange={(event) => setSchemas(event.target.checked ? undefined : [])}
      />
      {names.length > FILTERED_ABOVE && (
        <TextInput
          aria-label={t("schemas.find")}
          placeholder={t("schemas.find")}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      {shown.length > 0 && (
        <div className={classes.schemas}>
          {shown.map((name) => {
            const checked = chosen ? chosen.includes(name) : readability.get(name) === true;
            const others = () =>
              (chosen ?? names.filter((it) => readability.get(it))).filter((it) => it !== name);
            return (
              <Checkbox
                key={name}
                label={name}
                description={remarkOn(name)}
                checked={checked}
                disabled={!checked && readability.get(name) === false}
                onChange={() => setSchemas(checked ? others() : [...others(), name])}
              />
            );
          })}
        </div>
      )}
      {shown.length < names.length && (
        <Muted>{t("paging.shown", { shown: shown.length, total: names.length })}</Muted>
      )}
      {!answer && <Muted>{t("schemas.testToList")}</Muted>}
    </FieldGroup>
  );
}
