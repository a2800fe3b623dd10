import { isContainer, isDataset, type OptionalRole } from "../entity/roles";

const OTHER_ROLES: OptionalRole[] = [
  "COLUMN",
  "JOB",
  "DASHBOARD",
  "CHART",
  "ML_MODEL",
  "PERSON",
  "TEAM",
];

/** The server looks for twins only of these. */
export const mayHaveTwins = (role: OptionalRole) => isDataset(role) || isContainer(role);

export const isMergeable = (role: OptionalRole) => mayHaveTwins(role) || OTHER_ROLES.includes(role);
