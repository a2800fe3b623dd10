import { type ReactNode, use, useMemo } from "react";
import { type Guarded, Viewpoint } from "./viewpoint";

/** The controls inside go by what may be done to this entity. */
export function About({ subject, children }: { subject: Guarded; children: ReactNode }) {
  const outer = use(Viewpoint);
  const viewpoint = useMemo(() => ({ ...outer, subject }), [outer, subject]);
  return <Viewpoint value={viewpoint}>{children}</Viewpoint>;
}
