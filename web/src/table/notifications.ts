// The pages' side of service_worker.ts. There is no push service, so only a running page can notify.

import icon from "../icon.svg";
import { stored } from "../site/storage";

/** What a page tells the worker. Each address has at most one notification. */
export interface Notice {
  path: string;
  /** Null closes it. */
  text: string | null;
  icon: string;
}

let registered: Promise<ServiceWorkerRegistration> | undefined;

function registration(): Promise<ServiceWorkerRegistration> {
  registered ??= navigator.serviceWorker.register("/service-worker.js").then(
    () => navigator.serviceWorker.ready,
    (failure) => {
      registered = undefined;
      throw failure;
    },
  );
  return registered;
}

/** Why this page can never notify, if that is so. */
export function obstacle(): string | undefined {
  if (!isSecureContext) return "Browsers allow this only on HTTPS.";
  const able = "Notification" in window && "serviceWorker" in navigator;
  return able ? undefined : "This browser offers no notifications.";
}

/** Asks for permission. Rejects with an Error whose message is written for people. */
export async function prepareToNotify(): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error(
      "This browser blocks the site's notifications. Allow them in its site settings.",
    );
  }
  await registration().catch(() => {
    throw new Error(
      "Notifications could not be set up. They need a trusted certificate and site data.",
    );
  });
}

/** Permission can be taken away in the browser at any time. */
export function notifying(): boolean {
  return stored("notify") === "on" && !obstacle() && Notification.permission === "granted";
}

export function notify(path: string, text: string | null): void {
  if (!notifying()) return;
  const notice: Notice = { path, text, icon };
  registration().then(({ active }) => active?.postMessage(notice), console.warn);
}
