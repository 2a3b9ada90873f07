// Small values that this browser keeps. Where storage is blocked they last as long as the page.

import { useEffect, useState } from "preact/hooks";

const values = new Map<string, string>();
const listeners = new Set<() => void>();

export function stored(key: string): string {
  try {
    return values.get(key) ?? localStorage.getItem(`kibitz.${key}`) ?? "";
  } catch {
    return "";
  }
}

export function store(key: string, value: string): void {
  try {
    if (value) localStorage.setItem(`kibitz.${key}`, value);
    else localStorage.removeItem(`kibitz.${key}`);
  } catch {
    values.set(key, value);
  }
  for (const listener of listeners) listener();
}

/** Follows changes from other components and other tabs. */
export function useStored(key: string): [string, (value: string) => void] {
  const [, refresh] = useState(() => stored(key));
  useEffect(() => {
    const listener = () => refresh(stored(key));
    listeners.add(listener);
    addEventListener("storage", listener);
    return () => {
      listeners.delete(listener);
      removeEventListener("storage", listener);
    };
  }, [key]);
  return [stored(key), (value) => store(key, value)];
}

/** Removes the values whose keys pass `test`, and the keys with them. */
export function forget(test: (key: string) => boolean): void {
  for (const key of values.keys()) if (test(key)) values.delete(key);
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("kibitz.") && test(key.slice("kibitz.".length)))
        localStorage.removeItem(key);
    }
  } catch {
    // Where storage is blocked, it holds nothing.
  }
}
