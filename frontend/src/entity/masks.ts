type Maskable = { maskedAttributes: string[] };

/** A type may have several attributes that describe it, and only some be masked. */
export const masksDescription = (entity: Maskable & { description?: string | null }) =>
  !entity.description && entity.maskedAttributes.includes("$description");

export const masksRange = ({ maskedAttributes }: Maskable) =>
  maskedAttributes.includes("$statistics");

export const masksCode = ({ maskedAttributes }: Maskable) => maskedAttributes.includes("$code");

/** The entity's own attributes, as against those of its business metadata. */
export const maskedOwn = ({ maskedAttributes }: Maskable) =>
  maskedAttributes.filter((name) => !/^\$|\./.test(name));

export const maskedIn = ({ maskedAttributes }: Maskable, group: string) =>
  maskedAttributes.flatMap((name) =>
    name.startsWith(`${group}.`) ? name.slice(group.length + 1) : [],
  );
