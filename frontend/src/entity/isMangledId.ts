import type { CombinedError } from "urql";

/** Whether a read by id was refused for the id's form, as when a link was cut short. */
export const isMangledId = ({ graphQLErrors: [refusal] }: CombinedError) =>
  refusal?.extensions.code === "INVALID_VALUE" && refusal.path?.length === 1;
