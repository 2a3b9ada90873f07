// What a study's pages and the server say to each other. Its games are rooms, which
// ../protocol.ts describes. Every route but the first takes a token as "Authorization: Bearer".

import type { GameDescription, LogEntry, Position, Settings } from "../protocol";

export const studyRoutes = {
  /** GET: Invitation. */
  invitation: "/api/study",
  /** POST a Joining, with a new token that the page has made up: Progress. Safe to send twice. */
  join: "/api/study/join",
  /** GET: Progress, or {page: null} for a stranger. POST a HandIn: Progress. */
  progress: "/api/study/progress",
  /** POST: says that the participant is still there. Progress. */
  presence: "/api/study/presence",
  /** GET: Agreement. */
  consent: "/api/study/consent",
  /** POST: deletes all that is kept of the participant. */
  withdraw: "/api/study/withdraw",
  /** GET, with the researcher's token: Overview. */
  overview: "/api/study/overview",
  /** POST, with the researcher's token. */
  withdrawOther: (label: string) => `/api/study/participants/${label}/withdraw`,
} as const;

export interface Invitation {
  /** Tells this study from others that were held at the same address. */
  id: string;
  title: string;
  /** Markdown, like every `text`. Empty if no consent is asked for. */
  consent: string;
  consent_digest: string;
  consent_version: string;
  /** The key in the link's query that holds a recruiting site's id. */
  id_parameter: string;
  id_required: boolean;
  full: boolean;
  teammate: string;
  game: Pick<GameDescription, "name" | "title" | "summary" | "undo" | "score_label">;
}

/** The text that this participant agreed to, which may be older than the invitation's. */
export interface Agreement {
  text: string;
  version: string;
}

export interface Joining {
  id: string;
  /** The digest of the text that was shown. */
  consent: string;
  /** A program is at the controls. */
  scripted: boolean;
}

export interface Question {
  id: string;
  /** Plain text. */
  text: string;
  type: "likert" | "choice" | "number" | "text";
  /** For a Likert scale, the label of each point from 1 up; some may be empty. */
  choices: string[];
  optional: boolean;
  min?: number;
  max?: number;
}

export interface Scene {
  settings: Settings;
  seats: number;
  position: Omit<Position, "serial">;
  view_text: string;
  log: LogEntry[];
}

export interface Questionnaire {
  text: string;
  questions: Question[];
}

/** `number` is that of the lesson or the game, from 1, and otherwise 0. */
export type Page = { number: number; of: number } & (
  | { kind: "lesson"; text: string; point: string; move: string; scene: Scene }
  /** `mistakes` comes in answer to a wrong attempt: a hint for each question that was missed. */
  | ({ kind: "check"; settings: Settings; mistakes?: Record<string, string> } & Questionnaire)
  | ({ kind: "questions" } & Questionnaire)
  | { kind: "briefing"; text: string }
  | { kind: "game"; room: string; explains: boolean }
  | { kind: "done"; text: string; code: string; link: string }
  /** They had dropped out, and others have taken every place since. */
  | { kind: "no_place" }
);

export type PageOf<Kind> = Extract<Page, { kind: Kind }>;

export interface Progress {
  participant: string;
  /** From their link, or empty. */
  id: string;
  /** In seconds since 1970. */
  joined: number;
  /** From 0 to `stops` - 1. */
  stop: number;
  stops: number;
  page: Page;
}

/** By the question's id: a number for a scale or a number, else text. */
export type Answers = Record<string, number | string>;

/** Leaves a stop. If that is not the current one, nothing changes, and answers other than
 * those that were kept are refused. */
export interface HandIn {
  stop: number;
  answers?: Answers | undefined;
}

export type Status = "active" | "dropped" | "completed";
export type Counts = Record<Status, number>;

export interface Cohort {
  scripted: boolean;
  cautions: string[];
  /** The name is null for those who have not started a game. */
  arms: (Counts & { name: string | null; withdrawn: number })[];
  stages: (Counts & { name: string })[];
  conditions: {
    name: string;
    agent: string;
    ceiling: boolean;
    games: number;
    late_moves: number;
  }[];
  /** The latest 1,000, newest first. `seen` is in seconds since 1970. */
  participants: {
    label: string;
    recruit: string;
    status: Status;
    stage: string;
    arm: string;
    seen: number;
  }[];
}

export interface Overview {
  title: string;
  within: boolean;
  id_parameter: string;
  dropped_after_minutes: number;
  /** People, then scripted participants. */
  cohorts: Cohort[];
}
