// Well-typed templates over one schema, and data for them.
const object = (properties, required) => ({ type: "object", properties, required });
const list = (items) => ({ type: "array", items });
const string = { type: "string" };
const person = object(
  {
    name: string,
    age: { type: "integer" },
    admin: { type: "boolean" },
    tags: list(string),
    home: object({ city: string }, ["city"]),
  },
  ["name", "tags"],
);

export const schema = object(
  {
    title: string,
    note: string,
    count: { type: "number" },
    limit: { type: "integer" },
    urgent: { type: "boolean" },
    quiet: { type: "boolean" },
    tone: { type: "string", enum: ["warm", "dry", "stern"] },
    mood: { type: "string", enum: ["up", "down"] },
    words: list(string),
    grid: list(list({ type: "integer" })),
    owner: person,
    guest: person,
    team: list(person),
    scores: { type: "object", additionalProperties: { type: "number" } },
  },
  ["title", "count", "urgent", "tone", "words", "owner", "scores"],
);

export function randomData(random, type = schema, isField = false) {
  if (type.enum) return random.pick(type.enum);
  // An empty item that is a line's only content is a documented difference in indented partials.
  if (type.type === "string") return random.pick(["x", "two words", "한글", "$1", ...(isField ? [""] : [])]);
  if (type.type === "boolean") return random.chance(50);
  if (type.type === "array") return random.times(3, () => randomData(random, type.items));
  if (type.type !== "object") return random.pick([0, 1, 7, -2]);
  if (!type.properties)
    return Object.fromEntries(
      random.times(3, (_, index) => [`k${index}`, randomData(random, type.additionalProperties)]),
    );
  const fields = Object.entries<object>(type.properties).filter(
    ([name]) => type.required.includes(name) || random.chance(60),
  );
  return Object.fromEntries(fields.map(([name, field]) => [name, randomData(random, field, true)]));
}

const isScalar = ({ type }) => type !== "object" && type !== "array";

function fieldsOf(prefix, type, depth = 0) {
  if (type.type === "array")
    return [
      { path: `${prefix}length`, type: { type: "integer" } },
      ...(depth > 0 ? [{ path: `${prefix}[0]`, type: type.items }] : []),
    ];
  return Object.entries<object>(type.properties ?? {}).flatMap(([name, field]) => [
    { path: prefix + name, type: field },
    ...fieldsOf(`${prefix}${name}.`, field, depth + 1),
  ]);
}

export function randomTemplate(random, id) {
  const partials = {};

  function value(scope, wanted) {
    const { contexts, parameters } = scope;
    const own = [{ path: "this", type: contexts[0] }, ...fieldsOf("", contexts[0])];
    const outer = [
      ...fieldsOf("@root.", schema),
      ...(contexts[1]?.properties ? fieldsOf("../", contexts[1]) : []),
      ...parameters.flatMap(({ path, type }) => [{ path, type }, ...fieldsOf(`${path}.`, type, 1)]),
      ...(scope.inLoop
        ? [
            { path: "@index", type: { type: "integer" } },
            { path: "@first", type: { type: "boolean" } },
            { path: "@last", type: { type: "boolean" } },
          ]
        : []),
    ];
    // Few candidates make conditions on one value nest, which is where narrowing can go wrong.
    const [near, far] = [own, outer].map((candidates) => candidates.filter(({ type }) => wanted(type)));
    const again = scope.recent.filter(({ type, context }) => context === contexts[0] && wanted(type));
    const chosen =
      again.length > 0 && random.chance(50)
        ? random.pick(again)
        : random.pick(near.length > 0 && random.chance(75) ? near : far);
    return { ...chosen, context: contexts[0] };
  }

  function condition(scope, used, depth = 0) {
    const take = (wanted) => {
      const chosen = value(scope, wanted);
      used.push(
        chosen,
        ...fieldsOf(`${chosen.path}.`, chosen.type, 1)
          .filter(() => chosen.path !== "this")
          .map((field) => ({ ...field, context: chosen.context })),
      );
      return chosen;
    };
    switch (random.below(depth > 1 ? 5 : 8)) {
      case 0: {
        const { path, type } = take(isScalar);
        return `(${random.pick(["eq", "ne"])} ${path} ${JSON.stringify(randomData(random, type))})`;
      }
      case 1:
        return `(${random.pick(["gt", "lte"])} ${take(({ type }) => type === "integer").path} 1)`;
      case 5:
        return `(not ${condition(scope, used, depth + 1)})`;
      case 6:
      case 7:
        return `(${random.pick(["and", "or"])} ${condition(scope, used, depth + 1)} ${condition(scope, used, depth + 1)})`;
      default:
        return take(() => true).path;
    }
  }

  function block(open, close, inner, outer) {
    const [gap, tilde] = [random.pick(["", "", "\n"]), () => (random.chance(8) ? "~" : "")];
    const chained = random.chance(25) ? `{{else if ${condition(outer, [])}}}${gap}${body(outer)}${gap}` : "";
    const otherwise = random.chance(45) ? `${chained}{{${tilde()}else}}${gap}${body(outer)}${gap}` : "";
    return `${gap}{{${tilde()}#${open}${tilde()}}}${gap}${body(inner)}${gap}${otherwise}{{/${close}${tilde()}}}${gap}`;
  }

  function partial(scope) {
    const name = `part${id}_${Object.keys(partials).length}`;
    partials[name] = "";
    // Never an absent one: inside a block, Handlebars turns that into `{}`.
    const context = random.pick([
      undefined,
      undefined,
      { path: "@root.owner", type: person },
      { path: "this", type: scope.contexts[0] },
    ]);
    const base = context?.type ?? scope.contexts[0];
    const extra = base.properties && random.chance(40) ? value(scope, isScalar) : undefined;
    const type = extra
      ? { ...base, properties: { ...base.properties, extra: extra.type }, overlaid: true }
      : base;
    // Handlebars indents by the output's lines, so the first and last are made sure to hold text.
    partials[name] =
      `(${body({ ...scope, contexts: [type], parameters: [], recent: [] })})${random.pick(["", "\n"])}`;
    const call = `{{> ${name}${context ? ` ${context.path}` : ""}${extra ? ` extra=${extra.path}` : ""}}}`;
    return random.chance(50) ? `\n  ${call}\n` : `:${call}`;
  }

  function statement(outer) {
    const scope = { ...outer, depth: outer.depth + 1 };
    const enter = (type, more = {}) => ({
      ...scope,
      contexts: [type, ...scope.contexts],
      recent: [],
      ...more,
    });
    switch (random.below(scope.depth > 4 ? 6 : 13)) {
      case 0:
      case 1:
        return random.pick(["a", " b ", "c\n", "`d` ${e} \\ f", "\\{{g}} ", "{{! note }}", "\n\nh", "$ "]);
      case 2:
      case 3:
      case 4:
        return `·{{${value(scope, isScalar).path}}}`;
      case 5:
        return random.chance(50)
          ? `·{{json ${value(scope, (type) => type.type === "array").path}}}`
          : `·{{default ${value(scope, isScalar).path} "none"}}`;
      case 6:
      case 7:
      case 8: {
        const name = random.pick(["if", "unless"]);
        const used = [];
        const test = condition(scope, used);
        const narrowed = { ...scope, recent: [...scope.recent, ...used] };
        return block(`${name} ${test}`, name, narrowed, narrowed);
      }
      case 9:
      case 10: {
        const { path, type } = value(scope, (other) => other.items ?? other.additionalProperties);
        const items = type.items ?? type.additionalProperties;
        const named = random.chance(30) ? [{ path: `item${scope.depth}`, type: items }] : [];
        const inner = enter(items, { inLoop: true, parameters: [...scope.parameters, ...named] });
        return block(
          `each ${path}${named.map((item) => ` as |${item.path}|`).join("")}`,
          "each",
          inner,
          scope,
        );
      }
      case 11: {
        const { path, type } = value(scope, (other) => other.properties && other !== scope.contexts[0]);
        // `../` skips a level where the new context is the old one, which only the data decides.
        return block(
          `with ${path}`,
          "with",
          {
            ...enter(type),
            contexts:
              type.properties === scope.contexts[0].properties || scope.contexts[0].overlaid
                ? [type]
                : [type, ...scope.contexts],
          },
          scope,
        );
      }
      default:
        return partial(scope);
    }
  }

  function body(scope) {
    return [statement(scope), ...random.times(2, () => statement(scope))].join("");
  }

  const template = `<${body({ contexts: [schema], parameters: [], recent: [], inLoop: false, depth: 0 })}>`;
  return { template, partials };
}
