import { useNavigate, useSearch } from "@tanstack/react-router";
import { ChangedSince } from "../history/ChangedSince";
import { HistoryCard } from "../history/HistoryCard";
import { useAsset } from "./assetQuery";

export default function HistoryTab() {
  const { id } = useAsset();
  const { asOf, topic, at } = useSearch({ from: "/shell/asset/$id/" });
  const navigate = useNavigate({ from: "/asset/$id/" });
  return (
    <>
      {asOf && <ChangedSince id={id} from={asOf} />}
      <HistoryCard
        id={id}
        topic={topic}
        at={at}
        onTopic={(chosen) =>
          navigate({
            search: (it) => ({ ...it, topic: chosen, at: undefined }),
            replace: true,
            resetScroll: false,
          })
        }
      />
    </>
  );
}
