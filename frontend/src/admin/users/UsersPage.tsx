import { useState } from "react";
import { useTranslation } from "react-i18next";
import { usePagedList } from "../../api/usePagedList";
import { Paged } from "../../ui/Paged";
import { Rows } from "../../ui/Rows";
import { FilteredOut, NameFilter, useNameFilter } from "../NameFilter";
import { Section } from "../Section";
import { UsersDocument } from "./documents";
import { UserDialog } from "./UserDialog";
import { UserRow } from "./UserRow";

export function UsersPage() {
  const { t } = useTranslation("admin");
  const list = usePagedList(UsersDocument, { text: useNameFilter() }, (data) => data.users);
  const [isAdding, setIsAdding] = useState(false);
  return (
    <Section
      title={t("users.title")}
      lead={t("users.lead")}
      filter={<NameFilter label={t("users.find")} />}
      add={{ label: t("users.add"), onClick: () => setIsAdding(true) }}
    >
      <Paged list={list}>
        {(users) =>
          users.length === 0 ? (
            <FilteredOut />
          ) : (
            <Rows label={t("users.title")}>
              {users.map((user) => (
                <UserRow key={user.id} user={user} />
              ))}
            </Rows>
          )
        }
      </Paged>
      {isAdding && <UserDialog onClose={() => setIsAdding(false)} />}
    </Section>
  );
}
