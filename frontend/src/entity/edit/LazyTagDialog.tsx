import { type ComponentProps, lazy, Suspense } from "react";

const TagDialog = lazy(async () => ({ default: (await import("./TagDialog")).TagDialog }));

/** The dialog holds inputs for every type of attribute, which most visits never need. */
export function LazyTagDialog(props: ComponentProps<typeof TagDialog>) {
  return (
    <Suspense>
      <TagDialog {...props} />
    </Suspense>
  );
}
