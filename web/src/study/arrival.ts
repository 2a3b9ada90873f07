// Who has opened a study's link. Computers are shared, so only a link's own id, or a reload, leads
// straight into a place. Anyone else is asked.

import { request } from "../site/api";
import { progressOf } from "./api";
import { keptTokens, type Owner, reloadedToken } from "./kept";
import { type Invitation, type Progress, studyRoutes } from "./protocol";

export interface Place {
  token: string;
  progress: Progress;
}

export interface Arrival {
  invitation: Invitation;
  owner: Owner;
  /** The tokens that the browser had, whether or not the server knows them. */
  tokens: string[];
  /** The place that is surely this visitor's. */
  own: Place | undefined;
  /** The places that may be. */
  offered: Place[];
}

/** Under the study's key, or else under "id", in any letter case. */
function idInLink(parameter: string): string {
  // In an id, "+" is a plus, as in a+b@example.org. Only forms write it for a space.
  const query = [...new URLSearchParams(location.search.replaceAll("+", "%2B"))];
  const under = (name: string) =>
    query.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1].trim();
  return under(parameter) || under("id") || "";
}

async function placesOf(token: string): Promise<Place[]> {
  const progress = await progressOf(token);
  return progress ? [{ token, progress }] : [];
}

export async function arrive(): Promise<Arrival> {
  const invitation = await request<Invitation>(studyRoutes.invitation);
  const owner = { study: invitation.id, recruit: idInLink(invitation.id_parameter) };
  const tokens = keptTokens(owner);
  const places = (await Promise.all(tokens.map(placesOf))).flat();
  if (owner.recruit) return { invitation, owner, tokens, own: places[0], offered: [] };
  // The first release also kept the latest token with an id among these.
  const offered = places.filter(({ progress }) => !progress.id);
  const own = offered.find(({ token }) => token === reloadedToken());
  return { invitation, owner, tokens, own, offered };
}
