// Cards to tap at a real table, and the chances of the next infections.

import "./real_table.css";
import type { CardQuestion } from "../../../src/real_table/protocol";
import { Card } from "../map/controls";
import { chanceOf, colorOf, epidemicChance, sortedCards, type View, wouldBreakOut } from "../view";
import { cardLabel, percent } from "../words";

const CITIES_LISTED = 12;

interface GridProps {
  view: View;
  cards: readonly string[];
  /** What to say of a card that has been chosen, such as its cubes. Nothing for any other. */
  mark?(card: string): string | undefined;
  onPick(card: string): void;
}

/** By colour, and within it by name, as one would look for a card. */
export function CardGrid({ view, cards, mark, onPick }: GridProps) {
  const groups = new Map<string | undefined, string[]>();
  for (const card of sortedCards(view, cards.toSorted())) {
    const color = colorOf(view, card);
    groups.set(color, [...(groups.get(color) ?? []), card]);
  }
  return (
    <>
      {[...groups].map(([color, group]) => (
        <div key={color ?? ""} class="pd-grid">
          {group.map((card) => {
            const chosen = mark?.(card);
            return (
              <span key={card} data-card={card} data-mark={chosen}>
                <Card
                  {...{ view, card }}
                  label={cardLabel(view, card) + (chosen ? `, ${chosen}` : "")}
                  onClick={() => onPick(card)}
                />
              </span>
            );
          })}
        </div>
      ))}
    </>
  );
}

export function CardPicker(props: {
  view: View;
  question: CardQuestion;
  onPick(card: string): void;
}) {
  const { view, question, onPick } = props;
  const chances = [...new Set(question.options.map(({ chance }) => chance))];
  return (
    <section class="pd pd-picker" aria-label={question.text}>
      {chances.map((chance) => {
        const cards = question.options.flatMap((each) =>
          each.chance === chance ? [each.card] : [],
        );
        return (
          <div key={chance} class="pd-picker">
            <small>
              {percent(chance)} {cards.length > 1 && "each"}
            </small>
            <CardGrid {...{ view, cards, onPick }} />
          </div>
        );
      })}
    </section>
  );
}

export function Outlook({ view }: { view: View }) {
  const risk = (city: string) => Number(wouldBreakOut(view, city)) + chanceOf(view, city);
  const cities = Object.keys(view.infection_chances).sort((a, b) => risk(b) - risk(a));
  const others = cities.slice(CITIES_LISTED);
  const drawing = view.stage === "actions" || view.stage === "draw";
  return (
    <section class="panel side-panel pd-outlook" aria-label="Infection chances">
      <h2>The next infections</h2>
      {drawing && <p>An epidemic in this draw: {percent(epidemicChance(view))}</p>}
      <ul>
        {cities.slice(0, CITIES_LISTED).map((city) => (
          <li key={city}>
            <Card view={view} card={city} /> {percent(chanceOf(view, city))}
            {wouldBreakOut(view, city) && <b> outbreak</b>}
          </li>
        ))}
      </ul>
      {others[0] && (
        <small class="muted">
          {others.length} more have {percent(chanceOf(view, others[0]))} or less.
        </small>
      )}
    </section>
  );
}
