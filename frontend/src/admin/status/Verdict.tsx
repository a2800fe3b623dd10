import { Link } from "@tanstack/react-router";
import { CircleCheck, CircleX, Hourglass, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CombinedError } from "urql";
import { listOf } from "../../i18n/listOf";
import { describeError } from "../../ui/describeError";
import { concernsIn, versionsIn } from "./concerns";
import classes from "./status.module.css";
import type { Status } from "./useServerStatus";

const ICONS = { good: CircleCheck, waiting: Hourglass, warning: TriangleAlert, bad: CircleX };

type BannerProps = { tone: keyof typeof ICONS; title: string; children?: ReactNode };

function Banner({ tone, title, children }: BannerProps) {
  const Icon = ICONS[tone];
  return (
    <div className={classes.verdict} data-tone={tone}>
      <Icon size={24} />
      <div>
        <h2>{title}</h2>
        {children}
      </div>
    </div>
  );
}

export function Verdict({ status }: { status: Status }) {
  const { t, i18n } = useTranslation("admin");
  const concerns = concernsIn(status);
  if (concerns.length === 0) {
    const isReady = status.replicas.every((replica) => replica.isReady);
    if (isReady) return <Banner tone="good" title={t("server.well")} />;
    return <Banner tone="waiting" title={t("server.building")} />;
  }
  const versions = listOf(versionsIn(status), i18n.language);
  return (
    <Banner tone="warning" title={t("server.attention", { count: concerns.length })}>
      <ul>
        {concerns.map(({ kind, count }) => (
          <li key={kind}>
            <strong>{t(`server.concerns.${kind}`, { count })}</strong>
            <p>
              {t(`server.concerns.${kind}Hint`, { versions })}{" "}
              {kind === "deliveries" && (
                <Link to="/integrations/webhooks">{t("server.seeWebhooks")}</Link>
              )}
            </p>
          </li>
        ))}
      </ul>
    </Banner>
  );
}

/** Takes the verdict's place, since an old one may no longer be true. */
export function NoAnswer({ error, answeredAt }: { error: CombinedError; answeredAt?: Date }) {
  const { t, i18n } = useTranslation("admin");
  const { t: common } = useTranslation();
  const isRefusal = error.graphQLErrors.length > 0;
  const time = answeredAt?.toLocaleString(i18n.language, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  return (
    <Banner tone="bad" title={t(isRefusal ? "server.refusing" : "server.silent")}>
      {(isRefusal || error.response) && <p>{describeError(error, common)}</p>}
      <p>
        {t("server.keepsAsking")} {time && t("server.lastAnswer", { time })}
      </p>
    </Banner>
  );
}
