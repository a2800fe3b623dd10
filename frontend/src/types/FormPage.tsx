import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Card } from "../ui/Card";
import { Page, PageHeading } from "../ui/Page";
import { InlineError } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import classes from "./types.module.css";

type Props = {
  title: string;
  note?: string | null;
  action: string;
  busy: boolean;
  problem: string | undefined;
  onSubmit: () => void;
  onCancel: () => void;
  children: ReactNode;
};

/** A form too long for a dialog. Its buttons, and what went wrong, stay in sight. */
export function FormPage({ title, note, action, busy, problem, ...props }: Props) {
  const { t } = useTranslation();
  usePageTitle(title);
  return (
    <Page narrow>
      <PageHeading title={title} note={note} />
      <form
        className={classes.form}
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) props.onSubmit();
        }}
        // The browser cannot point at a faulty field that is folded away.
        onInvalidCapture={({ target }) =>
          (target as HTMLElement).closest("details")?.setAttribute("open", "")
        }
      >
        {props.children}
        <div className={classes.footer}>
          {problem && <InlineError>{problem}</InlineError>}
          <Button type="submit" loading={busy}>
            {action}
          </Button>
          <Button variant="default" onClick={props.onCancel}>
            {t("actions.cancel")}
          </Button>
        </div>
      </form>
    </Page>
  );
}

type GroupProps = { title?: string; isFolded?: boolean; children: ReactNode };

export function FieldGroup({ title, isFolded, children }: GroupProps) {
  const fields = <div className={classes.fields}>{children}</div>;
  if (!isFolded) return <Card header={title && <h2>{title}</h2>}>{fields}</Card>;
  return (
    <details className={classes.section}>
      <summary>
        <h2>{title}</h2>
      </summary>
      {fields}
    </details>
  );
}
