import { capitalised } from "../../src/ui/words";
import { type Options, UNITS } from "./view";
import { unitFacts } from "./words";

const USES = {
  melee: "It holds the front.",
  ranged: "It shoots from behind its friends.",
  turret: "It shoots the leading enemy in reach, and cannot be hurt.",
  farm: "It pays for the rest.",
};

export function HowToPlay({ options }: { options: Options }) {
  return (
    <>
      <p>
        Get one soldier through the other side's gate before they get one through yours. Soldiers
        march by themselves, and stop to fight any enemy in range. After {options.turns} turns it is
        a draw.
      </p>
      <h3>Each turn, buy one thing or wait</h3>
      <p>
        Both sides choose in secret. Then soldiers fight and march, purchases arrive, and gold is
        paid.
      </p>
      <ul>
        {UNITS.map((unit) => (
          <li key={unit}>
            <b>{capitalised(unit)}</b>, {options[`${unit}_cost`]} gold:{" "}
            {unitFacts(unit, options).join(", ")}. {USES[unit]}
          </li>
        ))}
      </ul>
      <p>Buildings go on any free ground. If both sides pick the same place, neither builds.</p>
      <h3>Passing the time</h3>
      <p>
        Pick something that you cannot afford yet, and the board waits and then buys it.
        Fast-forward waits until you stop it. Unless you are saving for a soldier, waiting also
        stops when an enemy sets out on an empty path or comes near your gate.
      </p>
      <h3>Keys</h3>
      <p>
        1 to 4 pick a purchase, and the arrows and Enter place a building. W waits, T waits ten
        turns, F fast-forwards and Escape stops.
      </p>
    </>
  );
}
