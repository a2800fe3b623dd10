import type { TFunction } from "i18next";

type Limits = Partial<Record<"catalogLimit" | "entityLimit" | "requestLimit", number | null>>;

/** The limits that are set, in words. */
export const limitNotes = (limits: Limits, t: TFunction<"admin">) =>
  (["catalogLimit", "entityLimit", "requestLimit"] as const).flatMap((name) => {
    const limit = limits[name];
    return limit ? t(`limits.notes.${name}`, { limit }) : [];
  });
