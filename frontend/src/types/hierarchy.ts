type Inheriting = { name: string; superTypes: { name: string }[] };

/** A type with all that inherit from it. */
export function familyOf(name: string, types: Inheriting[]): Set<string> {
  const family = new Set([name]);
  for (const member of family) {
    for (const type of types) {
      if (type.superTypes.some((parent) => parent.name === member)) family.add(type.name);
    }
  }
  return family;
}

/** The way down to a type, by the first supertype of each. */
export function trailTo(name: string, types: Inheriting[]): string[] {
  const parent = types.find((type) => type.name === name)?.superTypes[0]?.name;
  return parent ? [...trailTo(parent, types), parent] : [];
}
