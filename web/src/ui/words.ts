export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "hand_size" becomes "Hand size", and "5colors" "5 colors". */
export function inWords(name: string): string {
  return capitalised(name.replace(/_|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/g, " "));
}

/** The server's messages are clauses, as on the command line. */
export function sentence(text: string): string {
  return capitalised(/[.!?…]$/.test(text) ? text : `${text}.`);
}

/** An agent's summary goes on to speak of its parameters, which the site does not offer. */
export function firstSentence(text: string): string {
  return sentence(text.split(/(?<=\.) (?=[A-Z])/)[0] ?? "");
}

export function listed(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** An agent's name without its parameters: "mcts" for "mcts:simulations=300". */
export function shortName(name: string): string {
  return name.replace(/^(\w+):\w+=\S+$/, "$1");
}

/** Short names. Seats that share one get their numbers too, so that a log can tell them apart. */
export function seatNames(holders: readonly string[]): string[] {
  const names = holders.map(shortName);
  const shared = (name: string) => names.indexOf(name) !== names.lastIndexOf(name);
  return names.map((name, seat) => (shared(name) ? `${name} ${seat + 1}` : name));
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(value: number): string {
  return `${Math.round(value * 100)}%`;
}

/** `time` is in seconds since 1970. */
export function ago(time: number): string {
  const minutes = Math.floor((Date.now() / 1000 - time) / 60);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${counted(Math.floor(minutes / 60), "hour")} ago`;
  return `${counted(Math.floor(minutes / (24 * 60)), "day")} ago`;
}
