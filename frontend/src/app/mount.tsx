import { type ReactNode, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { styleNonce } from "../theme/nonce";

export function mount(page: ReactNode) {
  // Dialogs lock scrolling with an injected style, and look for its nonce under this name.
  Object.assign(globalThis, { __webpack_nonce__: styleNonce() });
  const root = document.getElementById("root");
  if (!root) throw new Error("The page has no #root element");
  createRoot(root).render(<StrictMode>{page}</StrictMode>);
}
