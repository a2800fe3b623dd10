import { Popover, type PopoverProps } from "@mantine/core";
import { cloneElement, type ReactElement, type ReactNode, useState } from "react";

type Props = Pick<PopoverProps, "position" | "withArrow"> & {
  button: ReactElement<{ onClick?: () => void }>;
  width?: number;
  padded?: boolean;
  children: (close: () => void) => ReactNode;
};

/** A button with a popover whose content is mounted only while it is open. */
export function PopoverButton({ button, width = 320, padded = true, children, ...look }: Props) {
  const [opened, setOpened] = useState(false);
  return (
    <Popover
      position="bottom-start"
      {...look}
      opened={opened}
      onChange={setOpened}
      width={`min(${width}px, 92vw)`}
      hideDetached={false}
      trapFocus
      returnFocus
    >
      <Popover.Target>{cloneElement(button, { onClick: () => setOpened(!opened) })}</Popover.Target>
      <Popover.Dropdown p={padded ? "sm" : 0}>{children(() => setOpened(false))}</Popover.Dropdown>
    </Popover>
  );
}
