// The address names the prompt, and holds nothing else.
import { useEffect, useState } from "preact/hooks";

export function addressOf(name: string): string {
  return `#${new URLSearchParams({ prompt: name })}`;
}

function addressedName(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get("prompt") ?? undefined;
}

export function useAddressedName(): string | undefined {
  const [name, setName] = useState(addressedName);
  useEffect(() => {
    const follow = (): void => setName(addressedName());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return name;
}
