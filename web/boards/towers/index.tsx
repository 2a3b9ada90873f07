import type { BoardModule } from "../../src/board";
import { Board } from "./board";
import { HowToPlay } from "./how_to_play";
import { type Event, SIDE_NAMES, type View } from "./view";
import { logLines, moveLabel, resultText } from "./words";
import "./field.css";
import "./table.css";

const towers: BoardModule<View, Event> = {
  Board,
  HowToPlay,
  logLines,
  moveLabel,
  resultText,
  // The planner scores its plan against the few that it suspects, which is no chance of winning.
  valueName: "Outlook",
  seatLabel: (seat) => SIDE_NAMES[seat] ?? "",
};

export default towers;
