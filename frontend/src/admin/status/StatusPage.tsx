import { Lock } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useViewer } from "../../session/useAbilities";
import { EmptyState, Loading } from "../../ui/States";
import { Section } from "../Section";
import { Figures } from "./Figures";
import { ReplicaTable } from "./ReplicaTable";
import classes from "./status.module.css";
import { useServerStatus } from "./useServerStatus";
import { NoAnswer, Verdict } from "./Verdict";

export function StatusPage() {
  const { t } = useTranslation("admin");
  if (useViewer().isOperator) return <ServerStatus />;
  return <EmptyState icon={Lock} title={t("errors.FORBIDDEN")} text={t("server.forbidden")} />;
}

function ServerStatus() {
  const { t } = useTranslation("admin");
  const { last, error } = useServerStatus();
  return (
    <Section title={t("server.title")} lead={t("server.lead")}>
      <div role="status">
        {error && <NoAnswer error={error} answeredAt={last?.at} />}
        {!error && last && <Verdict status={last.status} />}
      </div>
      {!error && !last && <Loading />}
      {last && (
        <div className={classes.details} data-outdated={error && true}>
          <h2>{t("server.replicas")}</h2>
          <ReplicaTable replicas={last.status.replicas} />
          <Figures status={last.status} />
        </div>
      )}
    </Section>
  );
}
