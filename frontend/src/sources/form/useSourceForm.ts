import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Refusal } from "../../api/Refusal";
import { send } from "../../api/send";
import { graphql } from "../../gql";
import type { SourceInput, TestSourceMutation } from "../../gql/graphql";
import { describeError } from "../../ui/describeError";
import type { Source } from "../documents";
import { TRAITS } from "../kinds";
import { type Address, EMPTY_ADDRESS, formatAddress, parseAddress, signsIn } from "./address";
import { scheduleDraftOf, scheduleOf } from "./schedule";

const TestDocument = graphql(`
  mutation TestSource($id: ID, $source: SourceInput!) {
    sourceTest(id: $id, source: $source) {
      listing { suggestedName schemas { name isReadable } }
      userErrors { ...Mistake }
    }
  }
`);

type Connection = Address & { passwordFrom: string; dropsPassword: boolean };

type Test = {
  of: Connection;
  answer?: TestSourceMutation["sourceTest"]["listing"];
  problem?: string;
};

function connectionInput(connection: Connection): SourceInput {
  const { password, passwordFrom, dropsPassword } = connection;
  const address = formatAddress(connection);
  // An empty password removes a stored one, and none at all keeps it.
  if (!signsIn(connection)) return { address, password: "" };
  if (passwordFrom) return { address, passwordFrom };
  return { address, password: dropsPassword ? "" : password || undefined };
}

/** What is typed about a source. It holds a password, so it is kept only in memory. */
export function useSourceForm(stored?: Source) {
  const { t } = useTranslation();
  const { t: tSources } = useTranslation("sources");
  const [connection, setConnection] = useState<Connection>(() => ({
    ...((stored && parseAddress(stored.address)) ?? EMPTY_ADDRESS),
    passwordFrom: stored?.passwordFrom ?? "",
    dropsPassword: false,
  }));
  /** Undefined for all, those made later too. */
  const [schemas, setSchemas] = useState(stored?.schemas.length ? stored.schemas : undefined);
  const [schedule, setSchedule] = useState(() => scheduleDraftOf(stored?.schedule));
  const [profile, setProfile] = useState(stored?.profile ?? false);
  const [lastTest, setLastTest] = useState<Test>();
  const current = lastTest?.of === connection ? lastTest : undefined;
  const { parts, canProfile } = TRAITS[connection.kind];

  async function test() {
    const of = connection;
    setLastTest({ of });
    const outcome = await send(TestDocument, { id: stored?.id, source: connectionInput(of) }).then(
      ({ sourceTest }) => ({ answer: sourceTest.listing }),
      (error) => ({ problem: error instanceof Refusal ? error.message : describeError(error, t) }),
    );
    setLastTest((latest) => (latest?.of === of ? { of, ...outcome } : latest));
  }

  return {
    connection,
    changeConnection: (changes: Partial<Connection>) =>
      setConnection((old) => ({ ...old, ...changes })),
    hasStoredPassword: stored?.hasPassword ?? false,
    schemas,
    setSchemas,
    schedule,
    setSchedule,
    profile,
    setProfile,
    test,
    isTesting: current !== undefined && !current.answer && !current.problem,
    answer: current?.answer,
    testProblem: current?.problem && tSources("form.failed", { message: current.problem }),
    input: {
      ...connectionInput(connection),
      schemas: (parts && schemas) || [],
      profile: canProfile && profile,
      schedule: scheduleOf(schedule),
    },
  };
}

export type SourceForm = ReturnType<typeof useSourceForm>;
