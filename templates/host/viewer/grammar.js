// Reads a line against the outline of the order declarations, and tells what may come next.
// It is lenient about names: only the host can say for certain that an order is good.

const BARE_WORD = String.raw`\p{L}[\p{L}\p{N}_]*(?:['’-][\p{L}\p{N}_]+)*`;
const QUOTED = String.raw`["“”„][^"“”]*["“”]?|«[^»]*»?`;
const INCHES = String.raw`(?<=[0-9])["”](?![\p{L}\p{N}_])`;
const TOKEN = new RegExp(String.raw`(?!${INCHES})(${QUOTED})|#?([0-9]+)|(${BARE_WORD})|(#.*)|(\S)`, "gu");
const LINE = new RegExp(String.raw`(?:[^\n"“”„«#]|#(?=[0-9])|${INCHES}|${QUOTED})*(?:#.*)?`, "uy");
const WHOLE_WORD = new RegExp(`^${BARE_WORD}$`, "u");

/** A name as it must be written in an order. */
const quoted = (name) => (WHOLE_WORD.test(name) ? name : `"${name}"`);

function tokenize(line) {
  return [...line.matchAll(TOKEN)].map(({ 0: whole, 1: quote, 2: digits, 3: word, 4: comment, index }) => {
    const closed = quote?.length > 1 && /["“”»]$/.test(quote);
    const kinds = { quoted: closed, unclosed: quote, number: digits, word, comment, mark: true };
    const text = quote ? quote.slice(1, closed ? -1 : undefined) : (digits ?? whole);
    const kind = Object.keys(kinds).find((name) => kinds[name]);
    return { kind, text, folded: fold(text), start: index, end: index + whole.length };
  });
}

/** The sheet's lines, each with its place. A quoted text may run over several rows. */
function splitLines(sheet) {
  const lines = [];
  for (let start = 0, number = 1; start <= sheet.length;) {
    LINE.lastIndex = start;
    const text = LINE.exec(sheet)[0];
    lines.push({ text, start, number });
    start += text.length + 1;
    number += text.split("\n").length;
  }
  return lines;
}

class Grammar {
  /** A game may set this to offer more for an argument, such as the cell that is marked on its map. */
  moreFor = () => [];

  constructor({ verbs, nodes }, names) {
    Object.assign(this, { verbs, nodes, names });
    this.verbOf = new Map(verbs.flatMap((verb) => verb.spellings.map((word) => [fold(word), verb])));
    const words = [...nodes.flatMap((node) => node.words ?? []), ...verbs.map((verb) => verb.spellings)];
    this.shown = new Map(words.flatMap((spellings) => spellings.map((word) => [fold(word), spellings[0]])));
    for (const node of nodes) node.folded = new Set(node.words?.flat().map(fold));
  }

  /** A keyword in the reader's language, from any of its spellings. */
  spell(word) {
    return this.shown.get(fold(word));
  }

  /** A line's tokens and verb, whether it fits the syntax, and the name that it makes up, if any. */
  read(line) {
    const tokens = tokenize(line).filter((token) => token.kind !== "comment");
    const whole = new Walk(this, tokens).order([{ at: 0 }]).find((state) => state.at === tokens.length);
    return { tokens, verb: this.verbOf.get(tokens[0]?.folded), fits: Boolean(whole), made: whole?.made };
  }

  /** For a line up to the caret: the words that fit, where they would start, and the arguments awaited. */
  complete(line) {
    const tokens = tokenize(line);
    const last = tokens.at(-1);
    if (last?.kind === "comment") return { start: line.length, typed: "", words: [], awaited: [] };
    const isOpen = last?.end === line.length && ["word", "number", "unclosed"].includes(last.kind);
    const partial = isOpen ? tokens.pop() : null;
    const walk = new Walk(this, tokens);
    walk.order([{ at: 0 }]);
    const typed = partial?.folded ?? "";
    const offers = [...walk.awaited].flatMap((node) => this.#offers(node));
    const fitting = offers.map((each) => each.find((word) => fold(word.replace(/^"/, "")).startsWith(typed)));
    return {
      start: partial?.start ?? line.length,
      typed,
      words: [...new Set(fitting.filter(Boolean))],
      awaited: [...new Set([...walk.awaited].map((node) => node.label).filter(Boolean))],
      verb: walk.verb ?? this.verbOf.get(typed),
    };
  }

  #offers(node) {
    if (node.shape === "order") return this.verbs.map((verb) => verb.spellings);
    const names = (this.names[node.sort] ?? []).map(quoted);
    return node.words ?? [...this.moreFor(node), ...names].map((word) => [word]);
  }
}

const ANY_ORDER = { shape: "order" };

/** Follows every way of reading the tokens at once. A state is a place in them, and the name made so far. */
class Walk {
  awaited = new Set();

  constructor(grammar, tokens) {
    Object.assign(this, { grammar, tokens });
  }

  order(states) {
    return states.flatMap((state) => {
      const token = this.#tokenFor(ANY_ORDER, state);
      const verb = token?.kind === "word" && this.grammar.verbOf.get(token.folded);
      if (!verb) return [];
      this.verb = verb;
      return this.#row(verb.parts, [{ ...state, at: state.at + 1 }]);
    });
  }

  #row(parts, states) {
    return parts.reduce((reached, part) => this.#step(part, reached), states);
  }

  #step(part, states) {
    if (!states.length) return states;
    const reached = this.#reach(this.grammar.nodes[part], states);
    return [...groupBy(reached, (state) => state.at).values()].map((alike) => alike[0]);
  }

  #reach(node, states) {
    if (node.shape === "order") return this.order(states);
    if (node.shape === "row") return this.#row(node.parts, states);
    if (node.shape === "either") return node.parts.flatMap((part) => this.#step(part, states));
    if (node.shape === "maybe") return [...this.#step(node.parts[0], states), ...states];
    if (node.shape === "many") return this.#many(node, states);
    return states.flatMap((state) => {
      const token = this.#tokenFor(node, state);
      const length = token ? this.#length(node, token, state.at) : 0;
      return length ? [{ at: state.at + length, made: node.shape === "new" ? token.text : state.made }] : [];
    });
  }

  #many({ parts: [part], joiner }, states) {
    const all = [];
    for (let reached = this.#step(part, states); reached.length;) {
      all.push(...reached);
      const joined = reached.filter(({ at }) => this.tokens[at]?.text === joiner);
      reached = this.#step(part, joiner ? joined.map((state) => ({ ...state, at: state.at + 1 })) : reached);
    }
    return all;
  }

  #tokenFor(node, { at }) {
    if (at === this.tokens.length) this.awaited.add(node);
    return this.tokens[at];
  }

  /** How many tokens this simple argument takes here; 0 if it does not fit. */
  #length(node, token, at) {
    const isName = token.kind === "word" || token.kind === "quoted";
    if (node.shape === "words") return Number(isName && node.folded.has(token.folded));
    if (node.shape === "number") return Number(token.kind === "number" && !this.#pairLength(at));
    if (node.shape === "pair") return this.#pairLength(at);
    if (node.shape === "text") return Number(token.kind === "quoted");
    if (node.shape === "rest") return this.tokens.length - at;
    return Number(isName);
  }

  #pairLength(at) {
    const sketch = this.tokens
      .slice(at, at + 5)
      .map((token) => ({ number: "0", mark: token.text })[token.kind] ?? "w");
    return /^(0,0|\(0,0\))/.exec(sketch.join(""))?.[0].length ?? 0;
  }
}
