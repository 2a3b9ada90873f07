import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Setting } from "../board";
import type { Review } from "../coach/protocol";
import { type GameDescription, type Replay, routes, type Site } from "../protocol";
import { createRoom, messageOf, request, useLoaded } from "../site/api";
import { Layout, Loading, Notice } from "../site/layout";
import { navigate, paths, useTitle } from "../site/router";
import { useStored } from "../site/storage";
import { HowToPlayButton, useBoard, wantsText } from "../table/boards";
import { withHolders } from "../table/handovers";
import { stepOf } from "../table/steps";
import { Button, DialogButton } from "../ui/controls";
import { toast } from "../ui/toast";
import { seatNames, sentence } from "../ui/words";
import { ReviewPanel } from "./review";
import { pointsOf, slipsOf } from "./reviewed";
import { useFrame } from "./use_frames";
import { Viewer } from "./viewer";

/** The step is kept in the address, so that a link leads to a position. */
function useStepInAddress(last: number) {
  const addressed = () => {
    const asked = Number.parseInt(location.hash.slice(1), 10) || 0;
    return Math.max(0, Math.min(last, asked));
  };
  const [at, setAt] = useState(addressed);
  useLayoutEffect(() => {
    const follow = () => setAt(addressed());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [last]);
  useEffect(() => {
    // Browsers limit how often the address may change.
    const timer = setTimeout(() => history.replaceState(null, "", `#${at}`), 300);
    return () => clearTimeout(timer);
  }, [at]);
  return [at, setAt] as const;
}

function DownloadButton({ id, game }: { id: string; game: GameDescription }) {
  return (
    <DialogButton icon="download" label="Download" class="button quiet small folding">
      <div class="stack">
        <p>
          A record can be uploaded to any Kibitz site, or read with <code>kibitz replay</code>.
        </p>
        <div class="row wrap">
          <a class="button primary" href={routes.record(id)} download>
            Kibitz record
          </a>
          {game.formats.map((format) => (
            <a key={format} class="button" href={routes.record(id, format)} download>
              For {format}
            </a>
          ))}
        </div>
      </div>
    </DialogButton>
  );
}

function LoadedReplay({ replay, game }: { replay: Replay; game: GameDescription }) {
  const { id, result } = replay;
  const names = useMemo(() => seatNames(replay.players), [replay]);
  const last = replay.log.length;
  useTitle(`${game.title} replay`);
  const steps = useMemo(
    () =>
      withHolders(
        replay.log.map((entry) => stepOf(entry, names.length)),
        replay.handovers,
        names,
      ),
    [replay],
  );
  const [at, setAt] = useStepInAddress(last);
  const [seat, setSeat] = useState<number>();
  const [pickedSeat, pickSeat] = useState<number>();
  const [reviewing, setReviewing] = useState(() => location.search === "?review");
  const text = wantsText(game.name, useStored("plain")[0] === "on");
  const shown = useFrame({ id, last, seat, text }, at);
  const { value: board, error } = useBoard(
    game.name,
    text || typeof shown?.frame.view === "string",
  );
  const { value: review, error: problem } = useLoaded(
    reviewing ? id : null,
    () => request<Review>(routes.review(id)),
    (loaded) => (loaded?.done ? null : loaded ? 400 : 5000),
  );
  const setting: Setting = useMemo(() => {
    const seats = shown?.seat === undefined ? [...names.keys()] : [shown.seat];
    return { options: replay.settings, names, seats };
  }, [replay, shown?.seat]);
  const points = useMemo(() => (review ? pointsOf(review, replay) : []), [review]);
  const slips = useMemo(() => (review ? slipsOf(review) : []), [review]);

  if (error) return <Notice title="This replay cannot be opened">{error}</Notice>;
  if (!board || !shown) return <Loading />;

  const { view, to_act: toAct } = shown.frame;
  const here = slips.filter(({ step }) => step === shown.at);
  const current = here.find((slip) => slip.seat === pickedSeat) ?? here[0];
  const value = points.findLast(({ step }) => step <= shown.at)?.value;
  const estimate =
    value === undefined ? null : names.map((_, i) => (game.cooperative || !i ? value : 1 - value));
  const seatName = (each: number) => {
    const label = board.seatLabel?.(each, view);
    return label ? `${names[each]} (${label})` : (names[each] ?? "");
  };
  const playOn = async () => {
    const seats = names.map((_, i) => (i === (seat ?? toAct[0]) ? ("me" as const) : null));
    try {
      const from = { replay: id, step: shown.at };
      navigate(paths.room(await createRoom({ from, seats, listed: false })));
    } catch (failure) {
      toast(sentence(messageOf(failure)));
    }
  };

  const tools = (
    <>
      <HowToPlayButton board={board} options={replay.settings} summary={game.summary} />
      <DownloadButton id={id} game={game} />
    </>
  );
  return (
    <Layout title={`${game.title} replay`} tools={tools} wide>
      <Viewer
        {...{ game, board, setting, steps, result, at, shown }}
        onGo={setAt}
        advised={current?.better.steps[0] ?? null}
        sketch={
          current && {
            better: current.better.steps,
            played: current.played.steps,
            places: current.places,
          }
        }
        evaluation={review && result && shown.at === last ? result.payoffs : estimate}
      >
        <div class="panel replay-tools">
          <label class="row">
            <span class="muted">Seen by</span>
            <select
              value={seat ?? ""}
              onChange={({ currentTarget: menu }) => {
                setSeat(menu.value ? Number(menu.value) : undefined);
                // With the focus left here, an arrow key would choose another seat.
                menu.blur();
              }}
            >
              <option value="">Everyone together</option>
              {names.map((_, each) => (
                <option key={each} value={each}>
                  {seatName(each)}
                </option>
              ))}
            </select>
          </label>
          <div class="row">
            {!review && (
              <Button
                label="Review the game"
                class="button small primary"
                disabled={reviewing}
                onClick={() => setReviewing(true)}
              />
            )}
            <Button
              label="Play on from here"
              class="button small"
              disabled={toAct.length === 0}
              onClick={playOn}
            />
          </div>
          <p class="problem" role="alert">
            {problem && sentence(problem)}
          </p>
        </div>
        {review && (
          <ReviewPanel
            {...{ review, points, slips, last, at, current, seatName }}
            scene={{ board, setting, view }}
            side={game.cooperative ? undefined : seatName(0)}
            onGo={setAt}
            onPick={(slip) => {
              pickSeat(slip.seat);
              setAt(slip.step);
            }}
          />
        )}
      </Viewer>
    </Layout>
  );
}

export function ReplayPage({ site, id }: { site: Site; id: string }) {
  const { value: replay, error } = useLoaded(id, () => request<Replay>(routes.replay(id)));
  const game = site.games.find(({ name }) => name === replay?.game);
  if (error) return <Notice title="This replay cannot be opened">{sentence(error)}</Notice>;
  return replay && game ? <LoadedReplay replay={replay} game={game} /> : <Loading />;
}
