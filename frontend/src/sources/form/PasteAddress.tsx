import { TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { isComposing } from "../../ui/keys";
import { type Address, parseAddress } from "./address";

/** It empties itself once it has filled the other fields, so a password does not stay in sight. */
export function PasteAddress({ onRead }: { onRead: (address: Address) => void }) {
  const { t } = useTranslation("sources");
  const [text, setText] = useState("");
  const [isRefused, setIsRefused] = useState(false);

  function read(written: string) {
    const address = parseAddress(written);
    setText(address ? "" : written);
    setIsRefused(!address && written.trim() !== "");
    if (address) onRead(address);
  }

  return (
    <TextInput
      label={t("form.paste")}
      description={t("form.pasteHint")}
      placeholder="postgres://reader@db.example.com/shop"
      autoComplete="off"
      spellCheck={false}
      value={text}
      error={isRefused && t("form.pasteRefused")}
      onChange={({ target, nativeEvent }) => {
        const isPasted =
          nativeEvent instanceof InputEvent && nativeEvent.inputType === "insertFromPaste";
        if (isPasted) read(target.value);
        else setText(target.value);
      }}
      onBlur={() => read(text)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || isComposing(event) || !text) return;
        event.preventDefault();
        read(text);
      }}
    />
  );
}
