import { useEffect, useEffectEvent, useRef, useState } from "react";
import { onRefresh } from "../../api/refresh";
import { read } from "../../api/send";
import { graphql } from "../../gql";
import { useMapView } from "../useMapView";
import { type Branch, pathFrom } from "./rows";

const MapBranchDocument = graphql(`
  query MapBranch(
    $by: MapGrouping!, $path: [ID!]!, $measures: [SearchFilter!]!, $language: String, $after: String
  ) {
    dataMap(by: $by, path: $path, measures: $measures) {
      areas(first: 300, after: $after) {
        totalCount
        nodes { ...Area }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

const UNREAD: Branch = { areas: [], totalCount: 0 };

/** Reads each open group of the tree, and keeps it up to date. */
export function useBranches(open: string[]) {
  const { variables } = useMapView();
  const [branches, setBranches] = useState<Record<string, Branch>>({});
  /** The latest read of each group. Any earlier one's answer is dropped. */
  const reads = useRef(new Map<string, object>());

  async function load(key: string, start: Branch, atLeast: number) {
    const thisRead = {};
    reads.current.set(key, thisRead);
    let branch = start;
    try {
      do {
        const page = { ...variables, path: pathFrom(key), after: branch.cursor };
        const { totalCount, nodes, pageInfo } = (await read(MapBranchDocument, page)).dataMap.areas;
        const cursor = pageInfo.hasNextPage ? pageInfo.endCursor : undefined;
        branch = { areas: [...branch.areas, ...nodes], totalCount, cursor };
      } while (branch.cursor && branch.areas.length < atLeast);
    } catch (error) {
      branch = { ...(branches[key] ?? UNREAD), error };
    }
    if (reads.current.get(key) === thisRead) setBranches((all) => ({ ...all, [key]: branch }));
  }

  const reload = (key: string) => load(key, UNREAD, branches[key]?.areas.length ?? 0);
  const readOpen = useEffectEvent(() =>
    Promise.all(open.filter((key) => !reads.current.has(key)).map(reload)),
  );
  const asked = JSON.stringify(variables);
  useEffect(() => reads.current.clear(), [asked]);
  useEffect(() => void readOpen(), [asked, open]);
  useEffect(
    () =>
      onRefresh(() => {
        reads.current.clear();
        return readOpen();
      }),
    [],
  );

  function loadMore(key: string) {
    const branch = branches[key];
    return branch?.cursor ? load(key, branch, 0) : reload(key);
  }
  return { branches, loadMore };
}
