import type { BoardModule } from "../../src/board";
import { Board } from "./board";
import { HowToPlay } from "./how_to_play";
import type { Event, View } from "./view";
import { logLines, moveLabel, reasonText, resultText } from "./words";
import "./cards.css";
import "./sky.css";
import "./table.css";
import "./piles.css";
import "./panel.css";
import "./meanings.css";

const hanabi: BoardModule<View, Event> = {
  Board,
  HowToPlay,
  logLines,
  moveLabel,
  reasonText,
  resultText,
  valueName: "Expected share of a perfect score",
};

export default hanabi;
