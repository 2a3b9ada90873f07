import { useRef, useState } from "preact/hooks";
import { Button, DialogButton } from "../ui/controls";

export function ShareLink({ link }: { link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      // Pages that are not on HTTPS have only the old way.
      setCopied(document.execCommand("copy"));
    }
  };
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  return (
    <div class="share">
      <div class="row">
        <input
          ref={field}
          readOnly
          aria-label="Link to this room"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button icon="link" label={copied ? "Copied" : "Copy"} onClick={copy} />
      </div>
      {local && (
        <small class="muted">
          This link works on this computer only. For other devices, start the server with{" "}
          <code>--host 0.0.0.0</code>.
        </small>
      )}
    </div>
  );
}

export function ShareButton({ link }: { link: string }) {
  return (
    <DialogButton icon="link" label="Share" class="button quiet small folding">
      <div class="stack">
        <p>Anyone with the link can watch and chat.</p>
        <ShareLink link={link} />
      </div>
    </DialogButton>
  );
}
