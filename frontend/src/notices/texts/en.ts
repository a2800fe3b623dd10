export const en = {
  title: "Notices",
  lead: "Changes to what you follow, and to what it is made from.",
  markSeen: "Mark all as seen",
  unseen: "New",
  empty: "No notices",
  emptyHint:
    "You are told here when an asset that you follow, or one upstream of it, changes its schema, is deprecated or is deleted.",
  kinds: {
    SCHEMA_CHANGED: "changed its schema",
    DEPRECATED: "was deprecated",
    DELETED: "was deleted",
  },
  upstreamOf: "Upstream of what you follow:",
  within: "Inside what you follow:",
  changesOf: "Changed columns of {{name}}",
  followed: "What you follow",
  followsNothing: "Nothing yet. Choose “Follow” on the page of a table, a database or a dashboard.",
  unfollow: "Unfollow",
  unfollowNamed: "Unfollow {{name}}",
} as const;
