import { ActionIcon } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Bell as BellIcon } from "lucide-react";
import { useTranslation } from "react-i18next";
import classes from "./Bell.module.css";
import { useUnseenCount } from "./useUnseenCount";

const MOST_SHOWN = 99;

export function Bell() {
  const { t } = useTranslation();
  const count = useUnseenCount();
  const label = count > 0 ? t("shell.unseenNotices", { count }) : t("shell.notices");
  return (
    <ActionIcon
      component={Link}
      to="/notices"
      className={classes.bell}
      aria-label={label}
      title={label}
    >
      <BellIcon />
      {count > 0 && (
        <span className={classes.count}>{count > MOST_SHOWN ? `${MOST_SHOWN}+` : count}</span>
      )}
    </ActionIcon>
  );
}
