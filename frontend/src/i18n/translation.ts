/** Every English message but the singulars, which Chinese does not have. */
export type Translation<Messages> = {
  [Key in keyof Messages as Exclude<Key, `${string}_one`>]: Messages[Key] extends string
    ? string
    : Translation<Messages[Key]>;
};
