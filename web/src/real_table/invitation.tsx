// The home page's way to a real table.

import "./real_table.css";
import type { Site } from "../protocol";
import { request, requestAsMe, useLoaded } from "../site/api";
import { Link } from "../site/router";
import { stored } from "../site/storage";
import { ago } from "../ui/words";
import { type TableList, tablePaths, tableRoutes } from "./protocol";

const RECENT = 3;

export function FollowRealGame({ site }: { site: Site }) {
  const { value: list } = useLoaded("tables", () =>
    (stored("token") ? requestAsMe : request)<TableList>(tableRoutes.tables),
  );
  if (!list || list.games.length === 0) return null;
  const title = (game: string) => site.games.find(({ name }) => name === game)?.title ?? game;
  return (
    <section class="upload real-invitation" aria-labelledby="real-table">
      <div>
        <h2 id="real-table">At a real table</h2>
        <p class="muted">
          Keep a phone beside the boxed game, and tap the cards that you draw. You get advice at
          every turn, and a review at the end.
        </p>
      </div>
      <div class="row wrap">
        {list.games.map((game) => (
          <Link key={game} to={tablePaths.setup(game)} class="button">
            Follow a real game{list.games.length > 1 && ` of ${title(game)}`}
          </Link>
        ))}
        {list.mine.slice(0, RECENT).map(({ id, game, updated }) => (
          <Link key={id} to={tablePaths.table(id)} class="button quiet small">
            {title(game)}, {ago(updated)}
          </Link>
        ))}
      </div>
    </section>
  );
}
