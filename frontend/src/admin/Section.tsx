import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "../ui/Card";
import { usePageTitle } from "../ui/usePageTitle";
import classes from "./admin.module.css";

type Props = {
  title: string;
  lead: string;
  filter?: ReactNode;
  add?: { label: string; onClick: () => void };
  children: ReactNode;
};

/** The card that each page of the administration is. */
export function Section({ title, lead, filter, add, children }: Props) {
  usePageTitle(title);
  return (
    <Card>
      <div className={classes.toolbar}>
        <p>{lead}</p>
        {filter}
        {add && (
          <Button leftSection={<Plus />} onClick={add.onClick}>
            {add.label}
          </Button>
        )}
      </div>
      {children}
    </Card>
  );
}
