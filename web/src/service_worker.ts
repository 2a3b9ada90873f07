// Phones show notifications only through a service worker. This one does nothing else: it sees no
// request and keeps no file.

/// <reference lib="webworker" />

import type { Notice } from "./table/notifications";

declare const self: ServiceWorkerGlobalScope;

async function display({ path, text, icon }: Notice, page: string): Promise<void> {
  for (const old of await self.registration.getNotifications({ tag: path })) old.close();
  if (text === null) return;
  await self.registration.showNotification("Kibitz", { body: text, icon, tag: path, data: page });
}

/** By the page's id, since a client's address does not follow links within the site. */
async function bringBack({ data: id, tag: path }: Notification): Promise<void> {
  const page = await self.clients.get(id);
  await (page instanceof WindowClient ? page.focus() : self.clients.openWindow(path));
}

// One at a time, or a notification could appear after the message that closes it.
let displayed = Promise.resolve();

self.addEventListener("message", (event) => {
  const { id } = event.source as Client;
  displayed = displayed.then(() => display(event.data, id)).catch(console.warn);
  event.waitUntil(displayed);
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringBack(event.notification));
});

self.addEventListener("install", () => self.skipWaiting());
