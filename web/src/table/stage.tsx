// A board with what it needs wherever it stands: preferences, animation and pointing.

import "./table.css";
import "./panels.css";
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from "preact/hooks";
import type { BoardModule, BoardProps, Memory } from "../board";
import { useStored } from "../site/storage";
import { Button } from "../ui/controls";
import { Rings, usePointing } from "./pointing";

export function withValue(values: Memory["values"], key: string, value: string) {
  const changed = { ...values, [key]: value };
  if (!value) delete changed[key];
  return changed;
}

/** Lasts as long as the component. */
export function usePassingMemory(): Memory {
  const [values, setValues] = useState<Memory["values"]>({});
  return { values, set: (key, value) => setValues((old) => withValue(old, key, value)) };
}

function usePreferences(game: string): Memory {
  const [text, save] = useStored(`board.${game}`);
  const values = useMemo(() => Object.fromEntries(new URLSearchParams(text)), [text]);
  return {
    values,
    set: (key, value) => save(String(new URLSearchParams(withValue(values, key, value)))),
  };
}

function useReducedMotion(): boolean {
  const query = useMemo(() => matchMedia("(prefers-reduced-motion: reduce)"), []);
  const [reduced, setReduced] = useState(query.matches);
  useEffect(() => {
    query.onchange = () => setReduced(query.matches);
    return () => {
      query.onchange = null;
    };
  }, [query]);
  return reduced;
}

/** How many steps came with the latest change. Several may arrive between two renders. */
function useFresh(steps: number, jumps: number): number {
  const last = useRef({ steps, jumps, fresh: 0 });
  if (last.current.steps !== steps || last.current.jumps !== jumps) {
    const fresh = last.current.jumps === jumps ? Math.max(0, steps - last.current.steps) : 0;
    last.current = { steps, jumps, fresh };
  }
  return last.current.fresh;
}

export interface StageProps extends Omit<BoardProps, "fresh" | "preferences" | "reducedMotion"> {
  game: string;
  board: BoardModule;
  /** Changes whenever the position changes in a way that is not to be animated. */
  jumps: number;
  /** The next click on a place points at it. */
  pointing?: boolean;
  onPoint?(place: string): void;
}

const ignore = () => {};

export function Stage({
  game,
  board,
  jumps,
  pointing = false,
  onPoint = ignore,
  ...props
}: StageProps) {
  const element = useRef<HTMLDivElement>(null);
  const [failure, retry] = useErrorBoundary((error) => console.error(error));
  const fresh = useFresh(props.steps.length, jumps);
  const preferences = usePreferences(game);
  const reducedMotion = useReducedMotion();
  usePointing(element, pointing, onPoint);
  return (
    <div ref={element} class={pointing ? "board pointing" : "board"}>
      {failure ? (
        <div class="panel notice" role="alert">
          <p>The board could not be drawn. The game is safe, and Settings offers a plain board.</p>
          <Button label="Try again" onClick={retry} />
        </div>
      ) : (
        <board.Board {...props} {...{ fresh, preferences, reducedMotion }} />
      )}
      <Rings within={element} pointers={props.pointers} />
    </div>
  );
}
