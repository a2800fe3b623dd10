import { Button } from "@mantine/core";
import { type ErrorComponentProps, Link } from "@tanstack/react-router";
import { MapPinOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { EmptyState, ErrorState } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";

export function NotFoundPage() {
  const { t } = useTranslation();
  usePageTitle(t("notFound.title"));
  return (
    <EmptyState icon={MapPinOff} title={t("notFound.title")} text={t("notFound.text")} isPage>
      <Button component={Link} to="/search">
        {t("notFound.action")}
      </Button>
    </EmptyState>
  );
}

/** Retries by reloading, which also cures a script that vanished in an upgrade of the server. */
export function CrashPage({ error }: ErrorComponentProps) {
  return <ErrorState error={error} onRetry={() => location.reload()} />;
}
