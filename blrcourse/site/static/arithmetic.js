// The value of an answer that is typed as an expression, such as 1 / 3**2 or np.sqrt(2 * pi).
// It is read as Python would read it, and is never run as a script.

const FUNCTIONS = new Map(
  Object.entries({
    sqrt: Math.sqrt,
    exp: Math.exp,
    log: Math.log,
    ln: Math.log,
    log2: Math.log2,
    log10: Math.log10,
    sin: Math.sin,
    cos: Math.cos,
    tan: Math.tan,
    abs: Math.abs,
  }),
);
const CONSTANTS = new Map(Object.entries({ pi: Math.PI, π: Math.PI, e: Math.E }));
const SPELLINGS = { "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "^": "**" };
const RAISED = /[⁻⁰¹²³⁴-⁹]+/g;
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z]\w*|\*\*|\S/g;

// Throws a SyntaxError if the text is no expression.
function evaluate(text) {
  const level = text.toLowerCase().replace(RAISED, (power) => `**(${power.normalize("NFKC")})`);
  const plain = level.replace(/./g, (sign) => SPELLINGS[sign] ?? sign);
  const tokens = plain.replace(/\b(np|numpy|math)\./g, "").match(TOKEN) ?? [];
  const takes = (token) => tokens[0] === token && tokens.shift();
  const needs = (token) => takes(token) || refuse();
  const refuse = () => {
    throw new SyntaxError(tokens.length ? `I cannot read “${tokens[0]}” there.` : "It ends early.");
  };

  function sum() {
    let value = product();
    for (;;) {
      if (takes("+")) value += product();
      else if (takes("-")) value -= product();
      else return value;
    }
  }

  function product() {
    let value = signed();
    for (;;) {
      if (takes("*")) value *= signed();
      else if (takes("/")) value /= signed();
      else return value;
    }
  }

  function signed() {
    if (takes("-")) return -signed();
    if (takes("+")) return signed();
    const base = atom();
    return takes("**") ? base ** signed() : base;
  }

  function atom() {
    if (takes("√")) return Math.sqrt(atom());
    if (/^\.?\d/.test(tokens[0])) return Number(tokens.shift());
    if (CONSTANTS.has(tokens[0])) return CONSTANTS.get(tokens.shift());
    const apply = FUNCTIONS.has(tokens[0]) ? FUNCTIONS.get(tokens.shift()) : (value) => value;
    needs("(");
    const value = sum();
    needs(")");
    return apply(value);
  }

  const value = sum();
  return tokens.length ? refuse() : value;
}
