import type { ReactNode } from "react";
import type { HitFragment } from "../../gql/graphql";
import { type RowProps, VirtualList } from "../../ui/Virtual";

const USUAL_HEIGHT = 90;

type Props = {
  label: string;
  hits: HitFragment[];
  children: (hit: HitFragment, row: RowProps) => ReactNode;
};

/** Apart from the short list, so that a first search does not load the virtualizer. */
export default function LongHitList({ hits, ...list }: Props) {
  return (
    <VirtualList items={hits} keyOf={({ node }) => node.id} rowHeight={USUAL_HEIGHT} {...list} />
  );
}
