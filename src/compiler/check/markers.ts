// The tags that end one message and start another.
import { faults } from "../../diagnostics/catalogue.js";
import { hintAmong } from "../../diagnostics/suggest.js";
import { URI_EXPRESSION, URI_VARIABLE } from "../../runtime/helpers/uri.js";
import type { Role } from "../../runtime/messages.js";
import type { Marker, Step } from "../model/step.js";
import { embeddedPath } from "../names.js";
import { literal, type Term } from "../model/term.js";
import { isAny, mayBeAbsent, STRING } from "../types/type.js";
import {
  type Block,
  hasParameters,
  type Located,
  type Mustache,
  type Parameter,
  partOf,
  type Path,
  type Statement,
} from "../syntax/ast.js";
import { type Invocation, invoke, knownText, type Shape } from "./call.js";
import { embedFile } from "./embedded-file.js";
import { calledName, evaluate } from "./expressions.js";
import { declaredOnly } from "./fields.js";
import { isOneOf, MARKERS } from "./keywords.js";
import { isInReach } from "./paths.js";
import { refer, report, type Scope } from "./scope.js";
import { asText } from "./text.js";
import { recordExpected, typeIn, type Value } from "./value.js";

interface MarkerHelper extends Shape {
  check(call: Invocation, node: Mustache | Block): Marker | undefined;
}

export const ROLES = new Map<string, Role>([
  ["system", "system"],
  ["user", "user"],
  ["assistant", "assistant"],
  ["model", "assistant"],
]);

function startMessage(next: Role | undefined, call: Invocation): Marker | undefined {
  const cache = call.option("cache");
  const setting = cache?.value.term ?? literal(false);
  if (setting.kind === "literal" && typeof setting.value === "boolean")
    return { kind: "role", role: next, cache: setting.value };
  return call.refuse("cache must be true or false.", cache?.node);
}

function role(call: Invocation): Marker | undefined {
  const at = call.at(0);
  // A word in curly quotes, or in none, parses as a variable.
  const word = "original" in at ? at.original : undefined;
  const name =
    word !== undefined && "parts" in at && !isInReach(word, call.scope)
      ? undefined
      : knownText(call.value(0));
  const known = ROLES.get(name ?? "");
  if (known) return startMessage(known, call);
  const hint =
    name === undefined
      ? 'Write the role in straight quotes: {{role "user"}}. No value may choose one; use {{#if}} around the marker.'
      : hintAmong(name, ROLES.keys(), "roles");
  report(
    call.scope,
    at,
    faults.unknownRole(name === undefined ? (word ?? "This") : JSON.stringify(name), hint),
  );
  return undefined;
}

function stringOf(value: Value, node: Parameter, scope: Scope, optional = false): Term {
  if (isAny(value.type)) recordExpected(value, STRING);
  return asText(value, node, scope, optional);
}

function optionText(call: Invocation, key: string): Term | undefined {
  const option = call.option(key);
  return option && stringOf(option.value, option.node, call.scope, true);
}

function media(call: Invocation): Marker | undefined {
  const url = call.option("url");
  if (!url) return call.refuse('"media" needs a url.');
  return {
    kind: "attach",
    content: {
      kind: "media",
      uri: stringOf(url.value, url.node, call.scope),
      mimeType: optionText(call, "contentType"),
    },
  };
}

function file(call: Invocation): Marker | undefined {
  const { scope } = call;
  const path = knownText(call.value(0));
  const option = call.option("mimeType");
  const mimeType = option && knownText(option.value);
  if (path === undefined || (option && !mimeType))
    return call.refuse("A file is read at build time, so its path and type must be in quotes.");
  refer(scope, call.at(0), {
    kind: "file",
    name: path,
    path: embeddedPath(path, scope.template.source.path),
  });
  const content = embedFile(path, scope.template.source.path, mimeType, scope.walk.host);
  if ("code" in content) report(scope, call.at(0), content);
  else scope.walk.countTowardsLimits(scope, call.node, JSON.stringify(content).length);
  return "code" in content ? undefined : { kind: "attach", content: literal(content) };
}

/** A URI: a value as it is, or a literal with its RFC 6570 expressions filled from the values in reach. */
function uriOf(call: Invocation, at: Parameter): Term | undefined {
  const { scope } = call;
  const value = call.value(0);
  const template = knownText(value);
  if (template === undefined) return stringOf(value, at, scope);
  if (!/^(?:[a-z][a-z\d+.-]*:|\{\+)/i.test(template) || /[{}]/.test(template.replace(URI_EXPRESSION, ""))) {
    return call.refuse("A resource's URI starts with a scheme, and names a value in single braces.", at);
  }
  const fields = new Map<string, Term>();
  for (const { 1: operator = "", 2: variables = "", index } of template.matchAll(URI_EXPRESSION)) {
    // Past the quote, the brace and the operator.
    let offset = index + 2 + operator.length;
    for (const variable of variables.split(",")) {
      const name = URI_VARIABLE.exec(variable)?.[1] ?? "";
      const path: Path = {
        type: "PathExpression",
        data: false,
        depth: 0,
        parts: name.split("."),
        original: name,
        loc: at.type === "StringLiteral" ? partOf(at, offset, name.length).loc : at.loc,
      };
      offset += variable.length + 1;
      const part = evaluate(path, scope);
      const type = typeIn(scope.narrowing, part);
      // A query or path operator leaves an absent value out, so it needs no guard.
      asText(part, at, scope, /[?&;/.#]/.test(operator) && (mayBeAbsent(type) || scope.walk.inferring));
      fields.set(name, declaredOnly(part, scope.narrowing));
    }
  }
  return fields.size === 0 ? literal(template) : { kind: "uri", template, values: [...fields] };
}

function resource(call: Invocation, node: Mustache | Block): Marker | undefined {
  const uri = node.params[0] && uriOf(call, node.params[0]);
  const mimeType = optionText(call, "mimeType");
  if (!uri) return undefined;
  if (node.type === "MustacheStatement") return { kind: "attach", content: { kind: "link", uri, mimeType } };
  if (node.inverse) return call.refuse("A resource has no {{else}}.");
  return {
    kind: "resource",
    uri,
    mimeType,
    body: call.scope.walk.check(node.program, { ...call.scope, textOnly: "resource" }, true),
  };
}

function section(call: Invocation): Marker | undefined {
  return knownText(call.value(0)) === undefined
    ? call.refuse("A section's name must be in quotes.")
    : startMessage(undefined, call);
}

export const markers: Record<(typeof MARKERS)[number], MarkerHelper> = {
  role: { example: '{{role "user"}}', least: 1, most: 1, options: ["cache"], check: role },
  history: { example: "{{history}}", least: 0, most: 0, check: () => ({ kind: "history" }) },
  section: { example: '{{section "name"}}', least: 1, most: 1, options: ["cache"], check: section },
  media: {
    example: '{{media url=photo contentType="image/png"}}',
    least: 0,
    most: 0,
    options: ["url", "contentType"],
    check: media,
  },
  file: { example: '{{file "./guide.md"}}', least: 1, most: 1, options: ["mimeType"], check: file },
  resource: {
    example: '{{resource "logs://recent?window={window}" mimeType="text/plain"}}',
    least: 1,
    most: 1,
    options: ["mimeType"],
    check: resource,
  },
};

/** Bare, a marker's name is the argument of that name. `history` is always bare, so there a declaration decides. */
export function isMarkerTag(node: Statement | undefined, scope: Scope): boolean {
  if (node?.type !== "MustacheStatement" && node?.type !== "BlockStatement") return false;
  const name = calledName(node) ?? "";
  if (node.type === "BlockStatement") return name === "resource" && hasParameters(node);
  if (hasParameters(node)) return isOneOf(MARKERS, name);
  return (
    name === "history" && !isInReach(name, scope) && !isInReach(name, { ...scope, context: scope.walk.root })
  );
}

export function refuseInsideText(name: string, node: Located, scope: Scope): void {
  const block = scope.textOnly;
  if (block)
    report(
      scope,
      node,
      faults.invalidCall(
        `"${name}" starts a message, which cannot happen inside {{#${block}}}.`,
        `Move it after {{/${block}}}.`,
      ),
    );
}

export function checkMarker(node: Mustache | Block, scope: Scope): Step[] {
  const name = calledName(node) ?? "";
  const helper = isOneOf(MARKERS, name) ? markers[name] : undefined;
  if (scope.walk.host.helper(name)) report(scope, node.path, faults.shadowedHelper(name));
  refuseInsideText(name, node, scope);
  const call = helper && invoke(name, helper, node, scope, evaluate);
  const marker = call && helper.check(call, node);
  return marker ? [{ span: scope.template.spanOf(node), ...marker }] : [];
}
