import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { useChange } from "../entity/edit/useChange";
import { graphql } from "../gql";

const FollowDocument = graphql(`
  mutation Follow($id: ID!, $follow: Boolean!) {
    entityFollow(id: $id, follow: $follow) { userErrors { ...Mistake } }
  }
`);

/** Gives the way to start or stop following an asset. */
export function useFollowing() {
  const { t } = useTranslation();
  const { run, busy } = useChange();
  return ({ id, name }: { id: string; name: string }, follow: boolean) =>
    busy ||
    run(() => send(FollowDocument, { id, follow }), {
      done: t(follow ? "following.started" : "following.stopped", { name }),
      undo: () => send(FollowDocument, { id, follow: !follow }),
    });
}
