import { useQuery } from "urql";
import { graphql } from "../gql";

const UnseenDocument = graphql(`
  query UnseenNoticeCount { unseenNoticeCount }
`);

export const useUnseenCount = () =>
  useQuery({ query: UnseenDocument })[0].data?.unseenNoticeCount ?? 0;
