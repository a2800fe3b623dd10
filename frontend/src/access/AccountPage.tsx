import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { roleName } from "../session/roleNames";
import { useViewer } from "../session/useAbilities";
import { Card } from "../ui/Card";
import { Page, PageHeading } from "../ui/Page";
import { usePageTitle } from "../ui/usePageTitle";
import { PasswordDialog } from "./PasswordDialog";
import { NewTokenDialog } from "./tokens/NewTokenDialog";
import { TokenList } from "./tokens/TokenList";

export function AccountPage() {
  const { t } = useTranslation("access");
  const { t: common } = useTranslation();
  const { name, effectiveRoles, provider } = useViewer();
  const [dialog, setDialog] = useState<"password" | "token">();
  const close = () => setDialog(undefined);
  const roles = effectiveRoles.map((role) => roleName(role, common));
  usePageTitle(t("account.own"));
  const header = (
    <>
      <h2>{t("tokens.title")}</h2>
      <Button ml="auto" leftSection={<Plus />} onClick={() => setDialog("token")}>
        {t("tokens.add")}
      </Button>
    </>
  );
  return (
    <Page narrow>
      <PageHeading
        title={t("account.own")}
        note={[name, ...roles, t(`providers.${provider}`)].join(" · ")}
      >
        {provider === "LOCAL" && (
          <Button variant="default" onClick={() => setDialog("password")}>
            {t("password.change")}
          </Button>
        )}
      </PageHeading>
      <Card header={header}>
        <TokenList />
      </Card>
      {dialog === "password" && <PasswordDialog onClose={close} />}
      {dialog === "token" && <NewTokenDialog onClose={close} />}
    </Page>
  );
}
