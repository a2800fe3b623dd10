import { ActionIcon, Button } from "@mantine/core";
import { Link, type LinkProps } from "@tanstack/react-router";
import { type LucideIcon, MapPinOff, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Breadcrumb } from "../ui/Breadcrumb";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import classes from "./Subject.module.css";

export type Crumb = { label: string; link: LinkProps };

type Props = {
  trail: Crumb[];
  icon: LucideIcon;
  isTag?: boolean;
  title: string;
  note?: string;
  /** Its actions. */
  children?: ReactNode;
};

/** The heading of the page of one tag, type, domain or layer. */
export function Subject({ trail, icon: Icon, isTag, title, note, children }: Props) {
  usePageTitle(title);
  return (
    <div className={classes.subject}>
      <Breadcrumb className={classes.trail}>
        {trail.map(({ label, link }) => (
          <Link key={JSON.stringify(link)} {...link} activeOptions={{ exact: true }}>
            {label}
          </Link>
        ))}
      </Breadcrumb>
      <div className={classes.identity}>
        <span className={classes.tile} data-tag={isTag || undefined}>
          <Icon size={20} />
        </span>
        <h1>{title}</h1>
        {note && <p>{note}</p>}
      </div>
      <div className={classes.actions}>{children}</div>
    </div>
  );
}

type ChangeProps = { name: string; busy: boolean; onEdit: () => void; onDelete?: () => void };

export function EditAndDelete({ name, busy, onEdit, onDelete }: ChangeProps) {
  const { t } = useTranslation();
  const label = t("actions.deleteNamed", { name });
  return (
    <>
      <Button variant="default" leftSection={<Pencil />} onClick={onEdit}>
        {t("actions.edit")}
      </Button>
      {onDelete && (
        <ActionIcon
          variant="default"
          loading={busy}
          aria-label={label}
          title={label}
          onClick={onDelete}
        >
          <Trash2 />
        </ActionIcon>
      )}
    </>
  );
}

type AbsentProps = {
  error: unknown;
  isLoaded: boolean | undefined;
  onRetry: () => void;
  home: Crumb;
};

/** What a page shows while its subject is loading, has failed to load, or is not there. */
export function Absent({ error, isLoaded, onRetry, home }: AbsentProps) {
  const { t } = useTranslation();
  if (error) return <ErrorState error={error} onRetry={onRetry} />;
  if (!isLoaded) return <Loading />;
  return (
    <EmptyState icon={MapPinOff} title={t("asset.missing")} text={t("browse.missingHint")} isPage>
      <Button renderRoot={(props) => <Link {...home.link} {...props} />}>{home.label}</Button>
    </EmptyState>
  );
}

export function Prose({ children }: { children: ReactNode }) {
  return <div className={classes.prose}>{children}</div>;
}
