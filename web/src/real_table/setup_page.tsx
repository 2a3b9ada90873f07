// Entering the position from which a real game is followed.

import "./real_table.css";
import { useRef } from "preact/hooks";
import type { Created, Site } from "../protocol";
import { messageOf, request, requestAsMe, useLoaded } from "../site/api";
import { Layout, Loading, Notice } from "../site/layout";
import { navigate, useTitle } from "../site/router";
import { useStored } from "../site/storage";
import { useBoard } from "../table/boards";
import { toast } from "../ui/toast";
import { sentence } from "../ui/words";
import { tablePaths, tableRoutes } from "./protocol";

export function SetupPage({ site, game }: { site: Site; game: string }) {
  const title = `Follow a real game of ${site.games.find(({ name }) => name === game)?.title ?? game}`;
  useTitle(title);
  const { value: box, error } = useLoaded(game, () => request<never>(tableRoutes.box(game)));
  const { value: board } = useBoard(game);
  const [draft, onDraft] = useStored(`setup.${game}`);
  const starting = useRef(false);
  if (error) return <Notice title="This game cannot be followed">{sentence(error)}</Notice>;
  if (!box || !board?.realTable) return <Loading />;

  const body = (position: string) => JSON.stringify({ game, position });
  const check = (position: string) =>
    request<{ problem: string | null }>(tableRoutes.positions, {
      method: "POST",
      body: body(position),
    }).then(({ problem }) => problem, messageOf);
  const start = async (position: string) => {
    if (starting.current) return;
    starting.current = true;
    try {
      const { id } = await requestAsMe<Created>(tableRoutes.tables, body(position));
      navigate(tablePaths.table(id));
      onDraft("");
    } catch (failure) {
      toast(sentence(messageOf(failure)));
      starting.current = false;
    }
  };
  return (
    <Layout title={title}>
      <div class="real-setup">
        <board.realTable.Setup {...{ box, draft, onDraft, check }} onStart={start} />
      </div>
    </Layout>
  );
}
