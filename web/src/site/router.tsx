import type { AnchorHTMLAttributes } from "preact";
import { useEffect, useState } from "preact/hooks";

export const paths = {
  room: (id: string) => `/room/${id}`,
  replay: (id: string) => `/replay/${id}`,
};

export function navigate(path: string): void {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

export function usePath(): string {
  const [path, setPath] = useState(location.pathname);
  useEffect(() => {
    const follow = () => setPath(location.pathname);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return path;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Kibitz` : "Kibitz";
  }, [title]);
}

/** A link within the site, followed without loading the page again. */
export function Link({ to, ...rest }: { to: string } & AnchorHTMLAttributes<HTMLAnchorElement>) {
  const follow = (event: MouseEvent) => {
    if (event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a href={to} onClick={follow} {...rest} />;
}
