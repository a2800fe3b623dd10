import { Button } from "@mantine/core";
import { CircleAlert, type LucideIcon, RotateCw, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "./describeError";
import classes from "./States.module.css";

const SKELETON_WIDTHS = ["35%", "80%", "65%", "72%", "48%"];

/** Stays invisible for 200 ms, so a fast answer causes no flicker. */
export function Loading() {
  const { t } = useTranslation();
  return (
    <div className={classes.loading} role="status" aria-label={t("states.loading")}>
      {SKELETON_WIDTHS.map((width) => (
        <div key={width} style={{ width }} />
      ))}
    </div>
  );
}

type EmptyStateProps = {
  icon: LucideIcon;
  title: string;
  text?: string;
  /** Filtered out must not look like there being nothing at all. */
  isFiltered?: boolean;
  /** The state is all that the page holds, so its title is the page's heading. */
  isPage?: boolean;
  children?: ReactNode;
};

export function EmptyState(props: EmptyStateProps) {
  const Heading = props.isPage ? "h1" : "h2";
  return (
    <div className={classes.state} data-tone={props.isFiltered ? "filtered" : "empty"}>
      <span className={classes.emblem}>
        <props.icon size={24} />
      </span>
      <Heading className={classes.title}>{props.title}</Heading>
      {props.text && <p className={classes.text}>{props.text}</p>}
      {props.children && <div className={classes.nextStep}>{props.children}</div>}
    </div>
  );
}

type ErrorStateProps = { error: unknown; title?: string; onRetry: () => void };

export function ErrorState({ error, title, onRetry }: ErrorStateProps) {
  const { t } = useTranslation();
  return (
    <div className={classes.state} data-tone="failed" role="alert">
      <span className={classes.emblem}>
        <TriangleAlert size={24} />
      </span>
      <h2 className={classes.title}>{title ?? t("states.failed")}</h2>
      <p className={classes.text}>{describeError(error, t)}</p>
      <div className={classes.nextStep}>
        <Button variant="default" leftSection={<RotateCw />} onClick={onRetry}>
          {t("states.retry")}
        </Button>
      </div>
    </div>
  );
}

export function InlineError({ children }: { children: ReactNode }) {
  return (
    <p className={classes.inlineError} role="alert">
      <CircleAlert />
      {children}
    </p>
  );
}
