// The parts of a set-up: what each asks for, and the lines of the position that it gives.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Segmented } from "../../../src/ui/controls";
import { counted, listed } from "../../../src/ui/words";
import { colorOf, FULL_CITY } from "../view";
import { cardLabel, titled } from "../words";
import { CardGrid } from "./cards";
import { type Box, type Draft, toggled } from "./draft";

export interface Part {
  key: string;
  title: string;
  /** What has been entered, in a line. */
  summary: string;
  prompt: string;
  body: ComponentChildren;
  lines: string[];
  /** What it has is enough to go on. */
  enough: boolean;
  /** Only the players can tell when it is complete, so it has a button for that. */
  open?: boolean;
  /** The refusals without a line's number that it can mend. */
  mends?: RegExp;
}

export interface Form {
  box: Box;
  draft: Draft;
  change(changes: Partial<Draft>): void;
}

const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);
const listOf = ({ draft }: Form, key: string) => draft.lists[key] ?? [];
const setList = (form: Form, key: string, list: string[]) =>
  form.change({ lists: { ...form.draft.lists, [key]: list } });
const namesOf = (form: Form, cards: string[]) =>
  cards.map((card) => cardLabel(form.box.view, card)).join(", ");
const lineOf = (key: string, items: string[]) =>
  items.length > 0 ? [`${key}: ${items.join(", ")}`] : [];

function Numbers(props: {
  label: string;
  values: number[];
  value: number;
  onChange(value: number): void;
}) {
  const choices = Object.fromEntries(props.values.map((value) => [value, String(value)]));
  return (
    <div class="pd-field">
      <span>{props.label}</span>
      <Segmented
        label={props.label}
        choices={choices}
        value={String(props.value)}
        onChange={(value) => props.onChange(Number(value))}
      />
    </div>
  );
}

function Toggles(props: {
  items: string[];
  chosen: string[];
  numbered?: boolean;
  onPick(item: string): void;
}) {
  return (
    <div class="row wrap">
      {props.items.map((item) => {
        const place = props.chosen.indexOf(item) + 1;
        const label = (props.numbered && place > 0 ? `${place}. ` : "") + titled(item);
        return (
          <Button
            key={item}
            label={label}
            aria-pressed={place > 0}
            onClick={() => props.onPick(item)}
          />
        );
      })}
    </div>
  );
}

interface ListOptions {
  key: string;
  title: string;
  prompt: string;
  cards: string[];
  /** The other lists that draw on the same cards. */
  rivals?: string[];
  /** It is complete with so many. Without it, the players say when. */
  count?: number;
  mark?(place: number): string;
}

function listPart(
  form: Form,
  { key, title, prompt, cards, rivals = [], count, mark }: ListOptions,
): Part {
  const list = listOf(form, key);
  const taken = rivals.flatMap((rival) => (rival === key ? [] : listOf(form, rival)));
  const full = count !== undefined && list.length >= count;
  // A further tap on a full list corrects its last entry.
  const pick = (card: string) =>
    setList(form, key, toggled(full && !list.includes(card) ? list.slice(0, -1) : list, card));
  const marked = (card: string) =>
    list.includes(card) ? (mark?.(list.indexOf(card)) ?? "✓") : undefined;
  return {
    ...{ key, title, prompt },
    summary: namesOf(form, list),
    body: (
      <CardGrid
        view={form.box.view}
        cards={cards.filter((card) => list.includes(card) || !taken.includes(card))}
        mark={marked}
        onPick={pick}
      />
    ),
    lines: lineOf(key, list),
    enough: count === undefined || list.length === count,
    open: count === undefined,
  };
}

function playersPart(form: Form): Part {
  const { box, draft, change } = form;
  const drawn = draft.mode === "new" ? 0 : Math.min(draft.numbers.drawn, draft.epidemics);
  const pick = (role: string) => {
    const roles = toggled(draft.roles, role);
    if (roles.length === 0 || box.cards_dealt[roles.length] !== undefined) change({ roles });
  };
  return {
    key: "players",
    title: "Players",
    summary: `${listed(draft.roles.map(titled))}${draft.roles.length > 0 ? `; ${counted(draft.epidemics, "epidemic")}` : ""}`,
    prompt: "Tap the roles in the order in which you sit.",
    body: (
      <>
        <Toggles items={box.roles} chosen={draft.roles} numbered onPick={pick} />
        <Numbers
          label="Epidemic cards"
          values={range(3, 7)}
          value={draft.epidemics}
          onChange={(epidemics) => change({ epidemics })}
        />
      </>
    ),
    lines: [`epidemics: ${drawn} of ${draft.epidemics}`],
    enough: draft.roles.length > 0,
    open: true,
  };
}

function turnPart({ draft, change }: Form, title: string, prompt: string): Part {
  const enough = draft.roles.includes(draft.turn);
  return {
    ...{ key: "turn", title, prompt, enough },
    summary: enough ? titled(draft.turn) : "",
    body: <Toggles items={draft.roles} chosen={[draft.turn]} onPick={(turn) => change({ turn })} />,
    lines: [`turn: ${draft.turn}`],
  };
}

function handPart(form: Form, role: string, city: string, count?: number): Part {
  const { box, draft } = form;
  const rivals = [
    ...draft.roles.map((each) => `hand ${each}`),
    ...(count ? [] : ["player discards", "stored"]),
  ];
  const key = `hand ${role}`;
  const prompt = `Tap the ${titled(role)}'s ${count ? counted(count, "card") : "cards"}.`;
  const cards = [...box.view.map.cities, ...box.events];
  return {
    ...listPart(form, { key, title: `${titled(role)}'s hand`, prompt, cards, rivals, count }),
    lines: [`${role} in ${city}: ${listOf(form, key).join(", ")}`],
  };
}

export function newGameParts(form: Form): Part[] {
  const { box, draft } = form;
  const infected = listOf(form, "infected");
  const cubes = box.start_cubes;
  const next = cubes[infected.length];
  const cities = listPart(form, {
    key: "infected",
    title: "Infected cities",
    prompt: next ? `Tap a city that has ${counted(next, "cube")}.` : "Tap a city to take it out.",
    cards: box.view.map.cities,
    count: cubes.length,
    mark: (place) => String(cubes[place]),
  });
  const lines = [
    ...infected.map((city, i) => `${cubes[i]} cubes: ${city}`),
    ...lineOf("infection discards", infected),
  ];
  return [
    playersPart(form),
    ...draft.roles.map((role) =>
      handPart(form, role, box.start, box.cards_dealt[draft.roles.length]),
    ),
    { ...cities, lines },
    turnPart(
      form,
      "First player",
      "Who starts? It is whoever holds the city with the most people.",
    ),
  ];
}

function tracksPart(form: Form): Part {
  const { box, draft, change } = form;
  const { numbers } = draft;
  const rules = box.view.numbers;
  const cured = listOf(form, "cured");
  const field = (name: keyof Draft["numbers"], label: string, values: number[]) => (
    <Numbers
      {...{ label, values }}
      value={numbers[name]}
      onChange={(value) => change({ numbers: { ...numbers, [name]: value } })}
    />
  );
  const quiet = listOf(form, "quiet night");
  return {
    key: "tracks",
    title: "Tracks and cures",
    summary: `${counted(numbers.drawn, "epidemic")}, ${counted(numbers.outbreaks, "outbreak")}, ${counted(cured.length, "cure")}`,
    prompt: "Copy the markers, and tap the colours that are cured.",
    body: (
      <>
        {field("drawn", "Epidemics so far", range(0, draft.epidemics))}
        {field("outbreaks", "Outbreaks", range(0, rules.outbreak_limit - 1))}
        {field("actions", "Actions left in this turn", range(1, rules.actions))}
        <Toggles
          items={Object.keys(box.view.supply)}
          chosen={cured}
          onPick={(color) => setList(form, "cured", toggled(cured, color))}
        />
        <Button
          label="A quiet night is due"
          aria-pressed={quiet.length > 0}
          onClick={() => setList(form, "quiet night", toggled(quiet, "yes"))}
        />
      </>
    ),
    lines: [
      `outbreaks: ${numbers.outbreaks}`,
      `actions: ${numbers.actions}`,
      ...lineOf("cured", cured),
      ...lineOf("quiet night", quiet),
    ],
    enough: true,
    open: true,
    mends: /every disease/,
  };
}

function cubeLists(form: Form): [count: number, color: string, cities: string[]][] {
  return Object.entries(form.draft.lists).flatMap(([key, cities]) => {
    const [word, count, color = ""] = key.split(" ");
    return word === "cubes" && cities.length > 0 ? [[Number(count), color, cities]] : [];
  });
}

/** Each tap on a city adds a cube, and one more than it can hold clears it. */
function CubePicker({ form }: { form: Form }) {
  const { view } = form.box;
  const [color, setColor] = useState("");
  const keyOf = (city: string, count: number) =>
    `cubes ${count} ${color === colorOf(view, city) ? "" : color}`;
  const held = (city: string) =>
    range(1, FULL_CITY).find((count) => listOf(form, keyOf(city, count)).includes(city)) ?? 0;
  const add = (city: string) => {
    const lists = { ...form.draft.lists };
    for (const count of [held(city), held(city) + 1].filter(
      (each) => each >= 1 && each <= FULL_CITY,
    ))
      lists[keyOf(city, count)] = toggled(listOf(form, keyOf(city, count)), city);
    form.change({ lists });
  };
  const colors = Object.fromEntries([
    ["", "Own"],
    ...Object.keys(view.supply).map((each) => [each, titled(each)]),
  ]);
  return (
    <>
      <Segmented label="The cubes' colour" choices={colors} value={color} onChange={setColor} />
      <CardGrid
        view={view}
        cards={view.map.cities}
        mark={(city) => (held(city) ? String(held(city)) : undefined)}
        onPick={add}
      />
    </>
  );
}

function cubesPart(form: Form): Part {
  const lists = cubeLists(form);
  return {
    key: "cubes",
    title: "Cubes",
    summary: lists
      .map(([count, color, cities]) => `${count} ${color} on ${namesOf(form, cities)}`)
      .join("; "),
    prompt:
      "Tap a city once for each cube. For cubes that spread from elsewhere, choose their colour first.",
    body: <CubePicker form={form} />,
    lines: lists.flatMap(([count, color, cities]) => lineOf(`${count} ${color} cubes`, cities)),
    enough: true,
    open: true,
    mends: /cubes/,
  };
}

function infectionParts(form: Form): Part[] {
  const cards = form.box.view.map.cities;
  const piles = range(0, form.draft.numbers.drawn - 1)
    .map((pile) => `on top ${pile}`)
    .filter(
      (key, pile) =>
        pile === 0 || [key, `on top ${pile - 1}`].some((each) => listOf(form, each).length > 0),
    );
  const removes = listOf(form, "player discards").includes("resilient_population");
  const rivals = ["infection discards", "removed", ...piles];
  const placed = rivals.flatMap((key) => listOf(form, key));
  const unplaced = cubeLists(form).flatMap(([count, color, cities]) =>
    color || count < 2 ? [] : cities.filter((city) => !placed.includes(city)),
  );
  const hint =
    unplaced.length > 0
      ? ` These have several cubes, but are in no pile yet: ${namesOf(form, unplaced)}.`
      : "";
  const part = (key: string, title: string, prompt: string) =>
    listPart(form, { key, title, prompt, cards, rivals });
  return [
    part(
      "infection discards",
      "Infection discards",
      `Tap the infection cards that lie face up.${hint}`,
    ),
    ...piles.map((key, pile) => ({
      ...part(
        key,
        pile === 0 ? "Back on top" : "Under those",
        `Tap the cards that ${pile === 0 ? "the last" : "an earlier"} epidemic put back, and that have not come again, if you remember them.${hint}`,
      ),
      lines: lineOf("on top", listOf(form, key)),
    })),
    ...(removes
      ? [part("removed", "Out of the game", "Tap the card that Resilient Population took out.")]
      : []),
  ];
}

export function joinedGameParts(form: Form): Part[] {
  const { box, draft } = form;
  const { cities } = box.view.map;
  const rivals = [...draft.roles.map((role) => `hand ${role}`), "player discards", "stored"];
  const stations = listPart(form, {
    key: "stations",
    title: "Stations",
    prompt: "Tap every city with a research station.",
    cards: cities,
  });
  const stored = listPart(form, {
    key: "stored",
    title: "Stored event",
    prompt: "Tap the event on the Contingency Planner's role card, if any.",
    cards: box.events,
    rivals,
  });
  const discards = listPart(form, {
    key: "player discards",
    title: "Player discards",
    prompt:
      "Tap every player card that has been discarded or spent, on cures too. Leave out the epidemics.",
    cards: [...cities, ...box.events],
    rivals,
  });
  return [
    playersPart(form),
    turnPart(form, "Whose turn", "Whose turn is it? Join between two of a player's actions."),
    tracksPart(form),
    ...draft.roles.flatMap((role) => {
      const key = `pawn ${role}`;
      const pawn = listPart(form, {
        key,
        title: `${titled(role)}'s pawn`,
        prompt: `Where is the ${titled(role)}?`,
        cards: cities,
        count: 1,
      });
      return [{ ...pawn, lines: [] }, handPart(form, role, listOf(form, key)[0] ?? "")];
    }),
    ...(draft.roles.includes("contingency_planner") ? [stored] : []),
    { ...stations, enough: listOf(form, "stations").length > 0 },
    cubesPart(form),
    { ...discards, mends: /player discards/ },
    ...infectionParts(form),
  ];
}
