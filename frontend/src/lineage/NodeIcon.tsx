import { Lock } from "lucide-react";
import { RoleIcon } from "../entity/EntityLink";
import type { GraphNode } from "./graph/graph";

export function NodeIcon({ of, size }: { of: GraphNode; size?: number }) {
  return of.isRestricted ? <Lock size={size} /> : <RoleIcon of={of.role} size={size} />;
}
