import { lazy, Suspense } from "react";

const EmptyCatalog = lazy(() => import("./EmptyCatalog"));

/** A catalog is empty only at first, so no other visit pays for this. */
export function LazyEmptyCatalog({ title }: { title: string }) {
  return (
    <Suspense>
      <EmptyCatalog title={title} />
    </Suspense>
  );
}
