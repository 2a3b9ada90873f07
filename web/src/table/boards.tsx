// Finding a game's board.

import boards from "kibitz:boards";
import type { BoardModule, Setting } from "../board";
import { type Loaded, useLoaded } from "../site/api";
import { DialogButton } from "../ui/controls";
import { sentence } from "../ui/words";
import { plainBoard } from "./plain_board";

/** Whether to ask the server for views as text, which the plain board shows. */
export function wantsText(game: string | undefined, plainPreferred: boolean): boolean {
  return plainPreferred || (game !== undefined && !Object.hasOwn(boards, game));
}

/** Each drawn board is a chunk of its own, loaded when first needed. */
export function useBoard(game: string | undefined, plain = false): Loaded<BoardModule> {
  const load = game !== undefined && !wantsText(game, plain) ? boards[game] : undefined;
  const drawn = useLoaded(load ? (game ?? null) : null, async () => {
    const loaded = await load?.().catch(() => undefined);
    if (!loaded) throw new Error("Its board could not be loaded. Reload the page.");
    return loaded.default;
  });
  return load || game === undefined ? drawn : { value: plainBoard };
}

interface HowToPlayProps {
  board: BoardModule;
  options: Setting["options"];
  summary?: string;
}

export function HowToPlayButton({ board, options, summary }: HowToPlayProps) {
  return (
    <DialogButton icon="help" label="How to play" class="button quiet small folding">
      <div class="prose">
        {board === plainBoard && summary && <p>{sentence(summary)}</p>}
        <board.HowToPlay options={options} />
      </div>
    </DialogButton>
  );
}
