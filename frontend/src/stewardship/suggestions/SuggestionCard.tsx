import { Button, Group } from "@mantine/core";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useEditable } from "../../entity/viewpoint";
import type { SuggestionFragment } from "../../gql/graphql";
import { Muted } from "../../ui/Facts";
import classes from "../stewardship.module.css";
import { Reasons } from "./Reasons";
import { useDecisions } from "./useDecisions";

/** Why a tag is suggested for a column, and for an editor the decision. */
export default function SuggestionCard({ suggestion }: { suggestion: SuggestionFragment }) {
  const { t } = useTranslation("stewardship");
  const editable = useEditable("TAG");
  const { accept, dismiss, busy } = useDecisions();
  const heading = useRef<HTMLHeadingElement>(null);
  // The popover may have looked for something to focus before this had loaded.
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <div className={classes.suggestion}>
      <h2 ref={heading} tabIndex={-1} data-autofocus>
        {t("suggestions.ask", { tag: suggestion.typeName, name: suggestion.entity.name })}
      </h2>
      <Reasons suggestion={suggestion} />
      <Muted>{t(editable ? "suggestions.spreads" : "suggestions.forEditors")}</Muted>
      {editable && (
        <Group gap="sm">
          <Button onClick={() => busy || accept([suggestion])}>{t("suggestions.accept")}</Button>
          <Button variant="default" onClick={() => busy || dismiss([suggestion])}>
            {t("suggestions.dismiss")}
          </Button>
        </Group>
      )}
    </div>
  );
}
