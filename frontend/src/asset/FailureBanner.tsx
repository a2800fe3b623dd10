import { Link } from "@tanstack/react-router";
import { CircleX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { isJob } from "../entity/roles";
import { useAsset } from "./assetQuery";
import classes from "./Governance.module.css";

export default function FailureBanner() {
  const { t } = useTranslation("runs");
  const { id, role, checks } = useAsset();
  const count = checks.filter(({ state }) => state === "FAILED").length;
  return (
    <div className={classes.banner} data-failing>
      <CircleX />
      <p>
        {count > 0
          ? t("banner.checks", { count })
          : t(isJob(role) ? "banner.run" : "banner.writer")}
      </p>
      <Link to="/asset/$id" params={{ id }} search={{ tab: "runs" }}>
        {t("banner.why")}
      </Link>
    </div>
  );
}
