import type { KeyboardEvent } from "react";

/** Safari ends a composition before it reports the Enter that ended it, and marks it only so. */
const COMPOSITION_KEY_CODE = 229;

/** Whether a key belongs to an input method, such as the Enter that accepts pinyin. */
export const isComposing = ({ nativeEvent, keyCode }: KeyboardEvent) =>
  nativeEvent.isComposing || keyCode === COMPOSITION_KEY_CODE;
