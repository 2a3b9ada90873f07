import { useEffect, useRef } from "preact/hooks";
import type { LiveRoom } from "../room/use_room";
import { useStored } from "../site/storage";
import { Button, Scroller } from "../ui/controls";
import { toast } from "../ui/toast";

export function Chat({ live }: { live: LiveRoom }) {
  const lines = live.chat;
  // It outlasts a reload, and the start of the game.
  const [draft, setDraft] = useStored(`draft.${live.room?.id}`);
  const unsent = live.late ? live.unsent.letters : [];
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
    if (draft.trim()) live.send({ type: "chat", text: draft.trim() });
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
        {unsent.map(
          ({ message, sender, number }) =>
            message.type === "chat" && (
              <p key={`${sender} ${number}`} class="unsent">
                <span class="chip warning">not sent yet</span> <bdi>{message.text}</bdi>
              </p>
            ),
        )}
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
