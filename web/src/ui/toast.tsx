import { useEffect, useState } from "preact/hooks";

let show: ((message: { text: string }) => void) | undefined;

/** Shows a message for a few seconds. */
export function toast(text: string): void {
  show?.({ text });
}

export function Toasts() {
  const [message, setMessage] = useState<{ text: string } | null>(null);
  show = setMessage;
  useEffect(() => {
    if (!message) return;
    const timer = setTimeout(() => setMessage(null), 3000 + 50 * message.text.length);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div class="toasts" role="alert">
      {message && <p>{message.text}</p>}
    </div>
  );
}
