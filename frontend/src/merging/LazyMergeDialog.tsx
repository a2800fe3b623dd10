import { type ComponentProps, lazy, Suspense } from "react";

const MergeDialog = lazy(() => import("./MergeDialog"));

export function LazyMergeDialog(props: ComponentProps<typeof MergeDialog>) {
  return (
    <Suspense>
      <MergeDialog {...props} />
    </Suspense>
  );
}
