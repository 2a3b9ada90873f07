import "./site.css";
import { Fragment } from "preact";
import { Home } from "../home/home";
import { routes, type Site } from "../protocol";
import { SetupPage } from "../real_table/setup_page";
import { TablePage } from "../real_table/table_page";
import { ReplayPage } from "../replay/replay_page";
import { RematchNotice } from "../room/rematch";
import { RoomPage } from "../room/room_page";
import { Toasts } from "../ui/toast";
import { request, useLoaded } from "./api";
import { Loading, Notice } from "./layout";
import { usePath } from "./router";
import { useTheme } from "./settings";

function Study({ path }: { path: string }) {
  const { value: pages, error } = useLoaded("study", () => import("../study"));
  if (error) return <Notice title="No answer">Reload the page to try again.</Notice>;
  return pages ? <pages.StudyPages path={path} /> : <Loading />;
}

function Route({ path }: { path: string }) {
  const { value: site, error } = useLoaded(
    "site",
    () => request<Site>(routes.site),
    (loaded) => (loaded ? null : 2000),
  );
  if (!site) return error ? <Notice title="No answer">{error} Trying again…</Notice> : <Loading />;

  const [, page, id] = /^\/(room|replay|table|follow)\/([\w-]+)\/?$/.exec(path) ?? [];
  if (id && page === "room") return <RoomPage key={id} site={site} id={id} />;
  if (id && page === "replay") {
    return (
      <Fragment key={id}>
        <ReplayPage site={site} id={id} />
        <RematchNotice id={id} />
      </Fragment>
    );
  }
  if (id && page === "table") return <TablePage key={id} site={site} id={id} />;
  if (id && page === "follow") return <SetupPage key={id} site={site} game={id} />;
  if (path === "/") return <Home site={site} />;
  return <Notice title="No such page">Check that the link is whole.</Notice>;
}

export function App() {
  useTheme();
  const path = usePath();
  return (
    <>
      {/^\/study(\/|$)/.test(path) ? <Study path={path} /> : <Route path={path} />}
      <Toasts />
    </>
  );
}
