// A server serves other machines only when it has been told who may use it.
import type { HttpSettings } from "../options.js";
import { UNKNOWN_ADDRESS } from "./address.js";
import { type Guard, refusal } from "./guard.js";
import { type Allowed, isLoopback } from "./hosts.js";

export function isMeantForOthers(settings: HttpSettings): boolean {
  return Boolean(settings.auth) || settings.public === true;
}

export const localOnly: Guard = (exchange, next) =>
  exchange.caller.id === UNKNOWN_ADDRESS || isLoopback(exchange.caller.id)
    ? next(exchange)
    : refusal(403, "This server answers its own machine only. It needs auth or public to answer others.");

/** Refuses a server that others could reach by accident, and says which names the rest answer to. */
export function allowedHosts(settings: HttpSettings, bound: string | undefined): Allowed["hosts"] {
  const { allowedHosts: named = [], proxy } = settings;
  const isMeant = isMeantForOthers(settings);
  const remote = [...(bound ? [bound] : []), ...named].find((host) => !isLoopback(host));
  if (!isMeant && (remote !== undefined || proxy)) {
    throw new Error(
      `Serving ${remote === undefined ? "behind a proxy" : `on ${remote}`} lets other machines in. Set up ` +
        "authentication (PROMPTBARS_TOKEN, or auth), or state that the server is public (--public, or public: true).",
    );
  }
  const takesProxysHost = proxy !== undefined && named.length === 0;
  // IPv6 has one loopback address, which is always answered. IPv4 has many.
  if (bound && isLoopback(bound) && !takesProxysHost) return bound.includes(":") ? named : [bound, ...named];
  // Rebinding gains a page nothing from a server that wants a token or is open to all.
  return isMeant && named.length === 0 ? "any" : named;
}
