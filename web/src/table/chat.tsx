import { useEffect, useRef, useState } from "preact/hooks";
import type { ChatLine } from "../protocol";
import { Button, Scroller } from "../ui/controls";
import { toast } from "../ui/toast";

export function Chat({
  lines,
  onSend,
}: {
  lines: readonly ChatLine[];
  onSend(text: string): void;
}) {
  const [draft, setDraft] = useState("");
  const panel = useRef<HTMLDivElement>(null);
  const known = useRef(lines);
  useEffect(() => {
    // On a phone the chat lies far below the board.
    const latest = lines.at(-1);
    const added = latest && lines.at(-2) === known.current.at(-1) && lines !== known.current;
    const top = panel.current?.getBoundingClientRect().top ?? 0;
    if (added && top > innerHeight - 60) toast(`${latest.name}: ${latest.text}`);
    known.current = lines;
  }, [lines]);
  const submit = (event: Event) => {
    event.preventDefault();
    if (draft.trim()) onSend(draft.trim());
    setDraft("");
  };
  return (
    <div ref={panel} class="panel side-panel chat">
      <h2>Chat</h2>
      <Scroller label="Chat" live>
        {lines.map(({ name, seat, text, time }, i) => (
          <p key={i} title={new Date(time * 1000).toLocaleString()}>
            <b class={seat === null ? undefined : `seat-${seat}`}>
              <bdi>{name}</bdi>
            </b>{" "}
            <bdi>{text}</bdi>
          </p>
        ))}
      </Scroller>
      <form class="row" onSubmit={submit}>
        <input
          aria-label="Message"
          placeholder="Say something"
          autocomplete="off"
          maxLength={500}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <Button type="submit" icon="send" label="Send" class="button icon-only" />
      </form>
    </div>
  );
}
