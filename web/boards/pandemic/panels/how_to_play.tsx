import type { Setting } from "../../../src/board";
import { counted } from "../../../src/ui/words";
import { EVENT_POWERS, titled } from "../words";

export function HowToPlay({ options }: { options: Setting["options"] }) {
  return (
    <>
      <p>
        You are a team, and win together by curing every disease. You lose after{" "}
        {counted(Number(options.outbreak_limit), "outbreak")}, when a colour has no cube left to
        place, or when there are no player cards left to draw.
      </p>
      <h3>Take {counted(Number(options.actions), "action")}</h3>
      <ul>
        <li>
          <b>Travel.</b> Click a ringed city to drive there, or to shuttle between stations. Click
          any other to see the ways of reaching it: spend its card, spend the card of the city you
          are in, or take several actions.
        </li>
        <li>
          <b>Treat</b> a cube where you stand. Once its disease is cured, this clears the colour.
        </li>
        <li>
          <b>Build</b> a station, for the card of the city you are in.
        </li>
        <li>
          <b>Share</b> that same card with a player beside you, either way.
        </li>
        <li>
          <b>Cure</b> a disease at a station, for {counted(Number(options.cure_cards), "card")} of
          its colour.
          {String(options.eradication) === "true" &&
            " If its last cube then leaves the map, it never returns."}
        </li>
      </ul>
      <p>Each role bends a rule. Yours is written above your hand.</p>
      <h3>Then the diseases move</h3>
      <p>
        You draw two cards and keep at most {options.hand_limit}. Then as many cities as the
        infection rate get a cube. A city that would get a fourth of one colour breaks out instead:
        each neighbour gets one, and may break out too.
      </p>
      <p>
        An epidemic puts three cubes on a new city and returns the infection discards to the top of
        their deck, so the same cities are hit again. <b>Infection chances</b> shows where. The
        trail below the map goes through the last infections step by step.
      </p>
      {options.events !== "none" && (
        <>
          <h3>Events</h3>
          <p>
            They cost no action and can be played in anyone's turn: click the card. The game pauses
            by itself only when one is likely to matter, which you can change on the card.
          </p>
          <ul>
            {Object.entries(EVENT_POWERS).map(([event, power]) => (
              <li key={event}>
                <b>{titled(event)}.</b> {power}
              </li>
            ))}
          </ul>
        </>
      )}
      <h3>The map</h3>
      <p>
        Drag to pan, and pinch or use the buttons to zoom. A right click or Shift shows a city's
        facts without going there. By keyboard, the arrows go from city to city.
      </p>
    </>
  );
}
