// A real table as the server last described it, and the entries that change it.

import { useEffect, useRef, useState } from "preact/hooks";
import type { PlanAnswer, PlanRequest } from "../coach/protocol";
import { messageOf, requestAsMe } from "../site/api";
import { type LoggedStep, stepOf } from "../table/steps";
import { toast } from "../ui/toast";
import { sentence } from "../ui/words";
import { type TableState, tableRoutes } from "./protocol";

const POLL_MS = 2000;

export type KnownTable = TableState & { steps: LoggedStep[] };

export interface LiveTable {
  table: KnownTable | null;
  /** Why the server last failed to answer. */
  problem: string | null;
  /** An entry is on its way. Any other is dropped until it has arrived. */
  busy: boolean;
  add(entry: string): void;
  keep(entries: number): void;
  ask(request: PlanRequest): void;
  answer: PlanAnswer | "asked" | null;
}

export function useTable(id: string): LiveTable {
  const [table, setTable] = useState<KnownTable | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  const [advice, setAdvice] = useState<{ serial: number; answer: LiveTable["answer"] }>();
  const latest = useRef({ table, sending: false, missed: false }).current;

  const accept = (state: TableState) => {
    const known = latest.table?.steps.slice(0, state.from) ?? [];
    const steps = [...known, ...state.log.map((entry) => stepOf(entry, state.legal.length))];
    latest.table = { ...state, steps };
    latest.missed = false;
    setTable(latest.table);
  };

  useEffect(() => {
    let timer = 0;
    let wanted = true;
    const poll = async () => {
      // After a lost entry the position is fetched whole, so that the board answers it afresh.
      const before = latest.table;
      const path = tableRoutes.table(id, latest.missed ? undefined : before?.serial);
      try {
        const state = await requestAsMe<TableState | { unchanged: true }>(path);
        if ("serial" in state && latest.table === before && !latest.sending) accept(state);
        setProblem(null);
      } catch (error) {
        setProblem(messageOf(error));
      }
      if (wanted) timer = window.setTimeout(poll, POLL_MS);
    };
    void poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id]);

  const serial = table?.serial ?? 0;
  const change = async (edit: { add: string } | { keep: number }) => {
    if (latest.sending || latest.table?.serial !== serial) return;
    latest.sending = true;
    setBusy(true);
    try {
      accept(await requestAsMe(tableRoutes.table(id), JSON.stringify({ serial, ...edit })));
    } catch (error) {
      latest.missed = true;
      toast(sentence(`That was not entered: ${messageOf(error)}`));
    }
    latest.sending = false;
    setBusy(false);
  };
  const ask = async (request: PlanRequest) => {
    setAdvice({ serial, answer: "asked" });
    const body = JSON.stringify({ serial, ...("line" in request && request) });
    const answer = await requestAsMe<PlanAnswer>(tableRoutes.advice(id), body).catch((error) => {
      if (latest.table?.serial === serial && !latest.sending) toast(sentence(messageOf(error)));
      return null;
    });
    if (latest.table?.serial === serial) setAdvice({ serial, answer });
  };
  return {
    ...{ table, problem, busy, ask },
    add: (add) => change({ add }),
    keep: (keep) => change({ keep }),
    answer: advice?.serial === serial ? advice.answer : null,
  };
}
