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

/**
 * An agent's name without its parameters: "mcts" for "mcts:simulations=300". A single word among
 * them names a kind of that agent, and stays: "conventions-basic" for "conventions:level=basic".
 */
export function shortName(name: string): string {
  return name
    .replace(/(^|, then )(\w+):\w+=(?!true$|false$)([a-z_]+)$/, "$1$2-$3")
    .replace(/(^|, then )(\w+):\w+=\S+$/, "$1$2");
}

/**
 * Short names, unless two different agents would get the same. Seats with one holder also get
 * their label or their number, so that a log can tell them apart.
 */
export function seatNames(
  holders: readonly string[],
  labelOf: (seat: number) => string | undefined = () => undefined,
): string[] {
  return holders.map((holder, seat) => {
    const short = shortName(holder);
    const clashes = holders.some((other) => other !== holder && shortName(other) === short);
    const name = clashes ? holder : short;
    if (holders.indexOf(holder) === holders.lastIndexOf(holder)) return name;
    const label = labelOf(seat) ?? (/\d$/.test(name) ? `seat ${seat + 1}` : undefined);
    return label ? `${name} (${label})` : `${name} ${seat + 1}`;
  });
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
