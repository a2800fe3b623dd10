import type { ReactNode } from "react";
import type { AnyVariables, UseQueryResponse } from "urql";
import { ErrorState, Loading } from "./States";

type Props<Data, Variables extends AnyVariables> = {
  query: UseQueryResponse<Data, Variables>;
  children: (data: Data) => ReactNode;
};

/** A query's answer, or else that it is loading or has failed. */
export function Loaded<Data, Variables extends AnyVariables>(props: Props<Data, Variables>) {
  const [{ data, error }, reread] = props.query;
  if (error) {
    return <ErrorState error={error} onRetry={() => reread({ requestPolicy: "network-only" })} />;
  }
  return data ? props.children(data) : <Loading />;
}
