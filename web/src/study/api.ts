// A participant's token, and the requests that carry it.

import { request } from "../site/api";
import { store, stored } from "../site/storage";

export function requestWith<Answer>(token: string, path: string, body?: object): Promise<Answer> {
  const headers = { Authorization: `Bearer ${token}` };
  return request(
    path,
    body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers },
  );
}

/** Those who share a computer are told apart by their ids. A link without one gives the latest. */
export function keptToken(study: string, recruit: string): string {
  return stored(`study.${study}.${recruit.toLowerCase()}`);
}

/** An empty token forgets. */
export function keepToken(study: string, recruit: string, token: string): void {
  store(`study.${study}.${recruit.toLowerCase()}`, token);
  store(`study.${study}.`, token);
}

/** The page makes it, so that a request to join whose answer is lost can be sent again. */
export function newToken(): string {
  const symbols = "0123456789abcdefghjkmnpqrstvwxyz";
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => symbols[byte % symbols.length]).join("");
}
