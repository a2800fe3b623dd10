import { type ComponentProps, lazy, Suspense } from "react";

const Code = lazy(async () => ({ default: (await import("./Code")).Code }));

/** The highlighter is slow to start, and the graph does not need it. */
export function LazyCode(props: ComponentProps<typeof Code>) {
  return (
    <Suspense>
      <Code {...props} />
    </Suspense>
  );
}
