import { Menu } from "@mantine/core";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

type Props = { chosen: boolean; onChoose: () => void; children: ReactNode };

export function MenuChoice({ chosen, onChoose, children }: Props) {
  return (
    <Menu.Item
      aria-current={chosen}
      onClick={onChoose}
      leftSection={<Check visibility={chosen ? "visible" : "hidden"} />}
    >
      {children}
    </Menu.Item>
  );
}
