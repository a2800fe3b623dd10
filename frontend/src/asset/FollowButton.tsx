import { Button } from "@mantine/core";
import { Star } from "lucide-react";
import { useTranslation } from "react-i18next";
import { isContainer, isDataset } from "../entity/roles";
import { useAsOf } from "../entity/viewpoint";
import { useFollowing } from "../notices/useFollowing";
import classes from "./AssetHeader.module.css";
import { useAsset } from "./assetQuery";

export function FollowButton() {
  const { t } = useTranslation();
  const asset = useAsset();
  const asOf = useAsOf();
  const setFollowing = useFollowing();
  const { role, status, isFollowed } = asset;
  const isFollowable =
    isDataset(role) || isContainer(role) || role === "DASHBOARD" || role === "JOB";
  if (asOf || !(isFollowed || (isFollowable && status !== "DELETED"))) return null;
  const label = t(isFollowed ? "following.following" : "following.follow");
  return (
    <Button
      variant={isFollowed ? "light" : "default"}
      className={classes.follow}
      aria-label={label}
      title={t(isFollowed ? "following.stopHint" : "following.hint")}
      leftSection={<Star fill={isFollowed ? "currentColor" : "none"} />}
      onClick={() => setFollowing(asset, !isFollowed)}
    >
      {label}
    </Button>
  );
}
