// Plays four-player games of Pandemic on a running site by following its advice, with the logic
// that the board uses for "Play the plan". It saves each record, for review_games.py.
//
//   web/node_modules/.bin/esbuild bench/coach/follow_advice.ts --bundle --platform=node \
//     --format=esm --outfile=build/follow_advice.mjs
//   node --experimental-websocket build/follow_advice.mjs http://127.0.0.1:PORT FOLDER GAMES

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { View } from "../../web/boards/pandemic/view";
import { planAnswer, planRules, UNDO, worthAsking } from "../../web/boards/pandemic/windows";
import type { Step } from "../../web/src/board";
import { type Anchor, anchorOf, stepsDone } from "../../web/src/coach/progress";
import type { Plan } from "../../web/src/coach/protocol";
import { type ClientMessage, type Position, routes, type ServerMessage } from "../../web/src/protocol";

const SEATS = [0, 1, 2, 3];
/** Keeps a connection within the site's rate of messages. */
const PAUSE_MS = 15;
const GAMES_AT_ONCE = 6;

const [site = "", folder = "", games = "100"] = process.argv.slice(2);

async function post(path: string, token = "", body: object = {}) {
  const headers = { Authorization: `Bearer ${token}` };
  return (await fetch(site + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** A player who asks for advice whenever the board stops, and plays all of it. */
class Follower {
  private steps: Step[] = [];
  private position: Position<View> | undefined;
  private given: { plan: Plan; anchor: Anchor } | undefined;

  /** The answer to a message, or null once the game is over. */
  hear(message: ServerMessage<View>): ClientMessage | null | undefined {
    if (message.type === "error") throw new Error(message.message);
    if (message.type === "state") {
      const added = message.log.map(({ moves, events }) => ({ moves: SEATS.map((seat) => moves[seat] ?? null), events }));
      this.steps = [...this.steps.slice(0, message.from), ...added];
      this.position = message.position;
    } else if (message.type === "advice" && message.plans?.[0]) {
      this.given = { plan: message.plans[0], anchor: anchorOf(planRules, this.steps) };
    } else {
      return undefined;
    }
    return this.position?.result === null ? this.decide(this.position) : null;
  }

  private decide({ view, serial, to_act: [seat = 0], ...position }: Position<View>): ClientMessage {
    const { steps, given } = this;
    const legal = SEATS.map((each) => position.legal[each] ?? []);
    const done = given ? stepsDone(given.plan, given.anchor, anchorOf(planRules, steps)) : null;
    const plan = given && done !== null ? { moves: given.plan.steps.slice(done), playing: "all" as const } : undefined;
    const onUndo = position.may_undo ? () => {} : undefined;
    const answer = planAnswer({ plan, view, steps, legal, onUndo, seats: SEATS }, seat, new Set());
    if (answer === UNDO) return { type: "undo", serial };
    if (answer) return { type: "move", serial, seat, move: answer };
    if (plan) throw new Error(`the plan is stuck at ${JSON.stringify(plan.moves)}`);
    const idle = view.choice === "window" && !worthAsking(view, legal[seat] ?? [], "useful");
    return idle ? { type: "move", serial, seat, move: "wait" } : { type: "advise", seat, plans: true };
  }
}

async function playOne(): Promise<void> {
  const { token } = await post(routes.tokens);
  const room = { name: "Follower", game: "pandemic", settings: { players: "4" }, start: true };
  const { id } = await post(routes.rooms, token, { ...room, seats: SEATS.map(() => "me") });
  const socket = new WebSocket(site.replace("http", "ws") + routes.socket(id));
  const follower = new Follower();
  await new Promise<void>((resolve, reject) => {
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token, name: room.name }));
    socket.onclose = () => reject(new Error("the site closed the socket"));
    socket.onmessage = ({ data }) => {
      const answer = follower.hear(JSON.parse(data));
      if (answer === null) resolve();
      if (answer) setTimeout(() => socket.send(JSON.stringify(answer)), PAUSE_MS);
    };
  });
  socket.close();
  writeFileSync(`${folder}/${id}.jsonl`, await (await fetch(site + routes.record(id))).text());
}

mkdirSync(folder, { recursive: true });
const records = () => readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
let left = Number(games) - records().length;
await Promise.all(
  Array.from({ length: GAMES_AT_ONCE }, async () => {
    while (left-- > 0) await playOne();
  }),
);
const won = records().filter((name) => readFileSync(`${folder}/${name}`, "utf8").includes('"result":"won"'));
console.log(`Following the advice won ${won.length} of ${records().length} games.`);
