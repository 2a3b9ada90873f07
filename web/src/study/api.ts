// A participant's token, and the requests that carry it.

import { request } from "../site/api";
import { type Progress, studyRoutes } from "./protocol";

export function requestWith<Answer>(token: string, path: string, body?: object): Promise<Answer> {
  const headers = { Authorization: `Bearer ${token}` };
  return request(
    path,
    body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers },
  );
}

/** Null for a token that has no place in the study. */
export async function progressOf(token: string): Promise<Progress | null> {
  const answer = await requestWith<Progress | { page: null }>(token, studyRoutes.progress);
  return answer.page ? answer : null;
}

/** The page makes it, so that a request to join whose answer is lost can be sent again. */
export function newToken(): string {
  const symbols = "0123456789abcdefghjkmnpqrstvwxyz";
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => symbols[byte % symbols.length]).join("");
}
