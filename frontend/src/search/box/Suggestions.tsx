import { type Ref, useEffect, useImperativeHandle, useState } from "react";
import { useTranslation } from "react-i18next";
import classes from "./Suggestions.module.css";
import { type OfferProps, useOffers } from "./useOffers";

/** The focus stays in the box, which passes its keys on. True if the key was used. */
export type SuggestionKeys = (key: string) => boolean;

type Props = OfferProps & {
  id: string;
  keys: Ref<SuggestionKeys>;
  onActive: (optionId: string | undefined) => void;
};

export default function Suggestions({ id, keys, onActive, ...props }: Props) {
  const { t } = useTranslation();
  const { groups, remark } = useOffers(props);
  const offers = groups.flatMap((group) => group.offers);
  const [marked, setMarked] = useState<{ text: string; key?: string }>();
  const activeKey = marked?.text === props.text ? marked.key : undefined;
  const position = offers.findIndex(({ key }) => key === activeKey);
  const activeId = position < 0 ? undefined : `${id}-${position}`;

  useEffect(() => {
    onActive(activeId);
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
    return () => onActive(undefined);
  }, [activeId, onActive]);

  useImperativeHandle(keys, () => (key) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step && offers.length > 0) {
      const next = position < 0 && step < 0 ? offers.at(-1) : offers[position + step];
      setMarked({ text: props.text, key: next?.key });
      return true;
    }
    const taken = key === "Enter" ? offers[position] : undefined;
    taken?.take();
    return taken !== undefined;
  });

  if (offers.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: only keeps the focus in the box
    <div className={classes.dropdown} onMouseDown={(event) => event.preventDefault()}>
      {remark && <p role="status">{remark}</p>}
      <div id={id} role="listbox" aria-label={t("search.suggestions")} tabIndex={-1}>
        {groups.map((group) => (
          <fieldset key={group.offers[0]?.key} aria-label={group.title}>
            {group.title && <p aria-hidden>{group.title}</p>}
            {group.offers.map((offer) => (
              <button
                key={offer.key}
                id={`${id}-${offers.indexOf(offer)}`}
                type="button"
                role="option"
                tabIndex={-1}
                className={classes.option}
                aria-selected={offer.key === activeKey}
                onClick={offer.take}
              >
                {offer.icon}
                <span>{offer.name}</span> <small>{offer.note}</small>
              </button>
            ))}
          </fieldset>
        ))}
      </div>
    </div>
  );
}
