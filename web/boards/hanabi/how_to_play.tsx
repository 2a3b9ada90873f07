import type { Setting } from "../../src/board";
import { PLAYING_TOGETHER } from "./meanings";

const ENDINGS: Record<string, string> = {
  last_round: "Once the deck is empty, everyone has one more turn.",
  early_stop:
    "Once the deck is empty, everyone has one more turn. Play stops early if nothing can score.",
  play_on: "Once the deck is empty, play goes on until everyone is down to one card.",
  all_or_nothing: "There is no last round, and only a perfect show counts.",
};

export function HowToPlay({ options }: { options: Setting["options"] }) {
  const rules = options.rules ?? "";
  return (
    <>
      <p>
        You are one team, building a firework of each colour from 1 up to 5. You see every hand but
        your own. Each card played is a point.
      </p>
      <h3>On your turn, pick a card</h3>
      <ul>
        <li>
          <b>Hint</b>, with a partner's card: spend a token to show them all their cards of that
          colour, or all of that number.
        </li>
        <li>
          <b>Play</b> one of yours. If it is not the next of its colour, it is lost and a fuse
          burns. A 5 wins a token back.
        </li>
        <li>
          <b>Discard</b> one of yours to win a token back, unless all {options.tokens} are there.
        </li>
      </ul>
      <p>
        A colour has three 1s, one 5 and two of each other number, so mind the last copies.
        {rules.includes("rainbow") &&
          " Rainbow is a firework of its own: every colour hint touches it, and none names it."}
        {rules.startsWith("dark") && " It has just one card of each number."}
        {rules.startsWith("unicorn") && " Black has just one card of each number."}{" "}
        {ENDINGS[options.ending ?? ""]} Burning the last fuse ends the game
        {options.strikeout === "keep" && options.ending !== "all_or_nothing"
          ? "."
          : " with no points."}
      </p>
      <h3>Reading the cards</h3>
      <p>
        New cards come in on the right. A raised card with a gold edge has been hinted, and its dark
        strip shows what its holder knows. Pick any card to see why, or to leave yourself a note.
      </p>
      <h3>Playing together</h3>
      <p>{PLAYING_TOGETHER}</p>
      <p>
        The usual agent watches how you give and read hints, and adapts. If you know the H-Group's
        saves, prompts and finesses, use them, and it will too.
      </p>
      <h3>Keys</h3>
      <p>
        The arrows move among the cards and Enter picks one. Then P plays, D discards, C hints its
        colour and N its number.
      </p>
    </>
  );
}
