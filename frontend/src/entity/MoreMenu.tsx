import { ActionIcon, Menu } from "@mantine/core";
import { Ellipsis, Info } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { TechnicalDetails } from "./TechnicalDetails";

type Props = { entity: ComponentProps<typeof TechnicalDetails>["entity"]; children: ReactNode };

/** An entity's "…" menu: its technical details, and then the page's own items. */
export function MoreMenu({ entity, children }: Props) {
  const { t } = useTranslation();
  const [showsDetails, setShowsDetails] = useState(false);
  return (
    <>
      <Menu width={220}>
        <Menu.Target>
          <ActionIcon variant="default" aria-label={t("actions.more")}>
            <Ellipsis />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Info />} onClick={() => setShowsDetails(true)}>
            {t("asset.technical.label")}
          </Menu.Item>
          {children}
        </Menu.Dropdown>
      </Menu>
      {showsDetails && <TechnicalDetails entity={entity} onClose={() => setShowsDetails(false)} />}
    </>
  );
}
