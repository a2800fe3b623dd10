import type { ErrorCode } from "../gql/graphql";

export type Mistake = { code: ErrorCode; field?: string[] | null; message: string };

/** The server's answer to a mutation whose input has mistakes. Nothing was changed. */
export class Refusal extends Error {
  constructor(readonly mistakes: Mistake[]) {
    super(mistakes.map(({ message }) => message).join("\n"));
  }
}

export const isRefusal = (error: unknown, code: ErrorCode) =>
  error instanceof Refusal && error.mistakes.some((mistake) => mistake.code === code);
