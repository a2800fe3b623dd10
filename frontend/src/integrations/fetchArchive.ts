import { CombinedError } from "urql";
import { PREFIX } from "../address/catalogPrefix";
import { goToSignIn } from "../address/signIn";
import { requestHeaders } from "../api/endpoint";

/** As Atlas's export takes it. Without items it means the whole catalog. */
export type ExportRequest = {
  itemsToExport: { guid: string }[];
  options: {
    fetchType: "connected" | "full" | "incremental";
    /** Milliseconds since 1970. */
    changeMarker?: string;
    skipLineage?: "true";
  };
};

/** In Atlas's shape, or in GraphQL's when the server turned the request away at its door. */
type Refusal = { errorMessage?: string; errors?: { message: string }[] };

/** It throws what `describeError` can put into words. */
export async function fetchArchive(request: ExportRequest, signal: AbortSignal): Promise<Blob> {
  const unreachable = (networkError: Error) => Promise.reject(new CombinedError({ networkError }));
  const response = await fetch(`${PREFIX}/api/atlas/admin/export`, {
    method: "POST",
    headers: { ...requestHeaders(), "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  }).catch(unreachable);
  if (response.ok) return response.blob().catch(unreachable);
  if (response.status === 401) goToSignIn();
  const refusal: Refusal | null = await response.json().catch(() => null);
  const message = refusal?.errorMessage ?? refusal?.errors?.[0]?.message;
  throw message ? new Error(message) : new CombinedError({ response });
}
