// Checks a number or a choice in the page. blrcourse/site/tasks.py wrote every verdict, and the
// rules that say which one fits. The three functions on figures repeat checking/rounding.py.

const MOST_FIGURES = 12;
const LAST_BITS = 1e-11;

function isSame(first, second) {
  return Math.abs(first - second) <= LAST_BITS * Math.abs(second);
}

function figuresOf(value) {
  for (let n = 1; n < MOST_FIGURES; n++) {
    if (isSame(value, Number(value.toPrecision(n)))) return n;
  }
  return MOST_FIGURES;
}

function isWrittenAs(got, value, figures) {
  const smaller = Math.min(Math.abs(got), Math.abs(value));
  const exponent = Number(smaller.toExponential(MOST_FIGURES - 1).split("e")[1]);
  const halfUnit = smaller ? 10 ** (exponent - figures + 1) / 2 : 0;
  return Math.abs(got - value) <= halfUnit + LAST_BITS * Math.abs(value);
}

function verdictOnNumber(got, rules) {
  if (!Number.isFinite(got)) return rules.special[got];
  if (Math.abs(got - rules.answer) <= rules.allowance) return rules.right;
  const figures = figuresOf(got);
  const fitting = rules.diagnoses.find(([value, fewest, most, least, drift]) => {
    if (figures < fewest || figures > most) return false;
    if (drift) return Math.abs(got - value) <= drift * Math.max(Math.abs(got), Math.abs(value));
    return isWrittenAs(got, value, Math.max(figures, least));
  });
  return fitting ? fitting.at(-1) : rules.unexplained;
}

function verdictOn(form) {
  const { letter, number } = form.elements;
  if (letter) return letter.value;
  const rules = JSON.parse(form.dataset.rules);
  if (/^[^,]*\d,\d[^,]*$/.test(number.value)) return rules.comma;
  return verdictOnNumber(evaluate(number.value), rules);
}

function startCheck(form) {
  const status = form.querySelector("[role=status]");
  form.addEventListener("input", () => status.replaceChildren());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    try {
      const verdict = form.querySelector(`template[data-verdict="${verdictOn(form)}"]`);
      status.replaceChildren(verdict.content.cloneNode(true));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const advice = "Type one number, or an expression such as 1 / sqrt(2 * pi).";
      status.textContent = `${error.message} ${advice}`;
    }
  });
}
