import { Button, Group, Modal, Stack } from "@mantine/core";
import { Download } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../../api/refresh";
import { graphql } from "../../gql";
import { ErrorState, InlineError, Loading } from "../../ui/States";
import { saveFile } from "../../ui/saveFile";
import { useFocusReturn } from "../../ui/useFocusReturn";
import classes from "../integrations.module.css";

const SHOWN_CHARACTERS = 20_000;

const MessageDocument = graphql(`
  query DeadLetterMessage($after: String) {
    deadLetters(first: 1, after: $after) { nodes { id message } }
  }
`);

/** One letter is read as a page of one: `after` is the cursor of the letter before it. */
export type OpenedLetter = { id: string; place: string; after: string | undefined };

export function MessageDialog(props: OpenedLetter & { onClose: () => void }) {
  const { id, place, after, onClose } = props;
  const { t } = useTranslation("integrations");
  const [{ data, error }, reread] = useQuery({
    query: MessageDocument,
    variables: { after },
    requestPolicy: "network-only",
    context: NOT_LIVE,
  });
  useFocusReturn();
  const message = data?.deadLetters.nodes.find((letter) => letter.id === id)?.message;
  const save = (text: string) =>
    saveFile(`dead-letter-${id}.json`, new Blob([text], { type: "application/json" }));

  return (
    <Modal opened title={t("letters.message")} size={760} onClose={onClose}>
      <Stack gap="md">
        <p className={classes.note}>{place}</p>
        {!data && (error ? <ErrorState error={error} onRetry={() => reread()} /> : <Loading />)}
        {data && message === undefined && <InlineError>{t("letters.gone")}</InlineError>}
        {message !== undefined && (
          <>
            <textarea
              readOnly
              className={classes.message}
              aria-label={t("letters.message")}
              value={message.slice(0, SHOWN_CHARACTERS)}
            />
            <Group gap="sm">
              {message.length > SHOWN_CHARACTERS && (
                <p>{t("letters.cut", { shown: SHOWN_CHARACTERS, total: message.length })}</p>
              )}
              <Button
                variant="default"
                ml="auto"
                leftSection={<Download />}
                onClick={() => save(message)}
              >
                {t("letters.download")}
              </Button>
            </Group>
          </>
        )}
      </Stack>
    </Modal>
  );
}
