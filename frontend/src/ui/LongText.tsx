import { Anchor, Box } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";

const SHOWN_CHARACTERS = 400;

/** Plain text that is cut short until it is asked for, since a value may run to megabytes. */
export function LongText({ text }: { text: string }) {
  const { t } = useTranslation();
  const [isWhole, setIsWhole] = useState(false);
  const isLong = text.length > SHOWN_CHARACTERS;
  return (
    <Box component="span" miw={0} style={{ whiteSpace: "pre-wrap" }}>
      {isLong && !isWhole ? `${text.slice(0, SHOWN_CHARACTERS)}… ` : text}
      {isLong && (
        <Anchor component="button" type="button" size="sm" onClick={() => setIsWhole(!isWhole)}>
          {t(isWhole ? "paging.fewer" : "paging.more")}
        </Anchor>
      )}
    </Box>
  );
}
