import { useNavigate, useSearch } from "@tanstack/react-router";
import { ChangedSince } from "../history/ChangedSince";
import { HistoryCard } from "../history/HistoryCard";
import { useAsset } from "./assetQuery";

export default function HistoryTab() {
  const { id } = useAsset();
  const { asOf, topic } = useSearch({ from: "/shell/asset/$id/" });
  const navigate = useNavigate({ from: "/asset/$id/" });
  return (
    <>
      {asOf && <ChangedSince id={id} from={asOf} />}
      <HistoryCard
        id={id}
        topic={topic}
        onTopic={(chosen) =>
          navigate({
            search: (it) => ({ ...it, topic: chosen }),
            replace: true,
            resetScroll: false,
          })
        }
      />
    </>
  );
}
