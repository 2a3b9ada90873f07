import { useState } from "preact/hooks";
import type { ChatLine } from "../protocol";
import { Button, Scroller } from "../ui/controls";

export function Chat({
  lines,
  onSend,
}: {
  lines: readonly ChatLine[];
  onSend(text: string): void;
}) {
  const [draft, setDraft] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    if (draft.trim()) onSend(draft.trim());
    setDraft("");
  };
  return (
    <div class="panel side-panel chat">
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
