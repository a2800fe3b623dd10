type AspectType = { isBuiltIn: boolean; attributes: { entityTypes: string[] }[] };

type EntityType = { name: string; superTypes: { name: string }[] };

/** A type's name, with those of all that it descends from. */
export function lineOf(name: string, types: EntityType[]): Set<string> {
  const supersOf = new Map(types.map((type) => [type.name, type.superTypes]));
  const line = new Set([name]);
  for (const known of line) for (const parent of supersOf.get(known) ?? []) line.add(parent.name);
  return line;
}

/** People's own aspects, each with only the attributes that an entity of that line may have. */
export function aspectsFor<Aspect extends AspectType>(aspects: Aspect[], line: Set<string>) {
  const fits = ({ entityTypes }: AspectType["attributes"][number]) =>
    entityTypes.length === 0 || entityTypes.some((name) => line.has(name));
  return aspects
    .map((aspect): Aspect => ({ ...aspect, attributes: aspect.attributes.filter(fits) }))
    .filter(({ isBuiltIn, attributes }) => !isBuiltIn && attributes.length > 0);
}
