// Finds the sections that hold every word typed. One with the words in its heading comes first.

const MOST_RESULTS = 30;
const SNIPPET = { before: 60, after: 160 };

// Without case or accents, and of the same length, so that a place in it is a place in the text.
const folded = (text) =>
  text.replace(/[^ -~]/g, (c) => (c === "’" ? "'" : c.normalize("NFD")[0].toLowerCase()[0])).toLowerCase();

function patternFor(word) {
  const stem = word.length > 4 ? word.replace(/('s|s|ing|ed)$/, "") : word;
  const escaped = stem.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(/^[a-z]/.test(stem) ? `(?<![a-z])${escaped}` : escaped, "g");
}

function scoreOf(section, patterns, phrase) {
  section.plain ??= [section.heading, section.page, section.text].map(folded);
  const [heading, page, text] = section.plain;
  let score = 20 * (heading === phrase) + 5 * heading.includes(phrase) + 2 * text.includes(phrase);
  for (const pattern of patterns) {
    const count = (words) => words.match(pattern)?.length ?? 0;
    const found = 5 * Math.sign(count(heading)) + count(page) + Math.log1p(count(text));
    if (!found) return 0;
    score += found;
  }
  return score;
}

function resultFor(section, patterns) {
  const item = document.createElement("li");
  const add = (parent, tag, text) =>
    Object.assign(parent.appendChild(document.createElement(tag)), { textContent: text });
  add(item, "a", section.heading).href = section.address;
  if (section.heading !== section.page) add(item, "small", section.page);

  const anyWord = new RegExp(patterns.map((pattern) => pattern.source).join("|"), "g");
  const first = Math.max(0, section.plain[2].search(anyWord));
  const start = section.text.lastIndexOf(" ", first - SNIPPET.before) + 1;
  const end = section.text.indexOf(" ", first + SNIPPET.after);
  const text = section.text.slice(start, end < 0 ? undefined : end);
  const snippet = add(item, "p", start ? "… " : "");
  let reached = 0;
  for (const { index, 0: word } of folded(text).matchAll(anyWord)) {
    snippet.append(text.slice(reached, index));
    reached = index + word.length;
    add(snippet, "mark", text.slice(index, reached));
  }
  snippet.append(text.slice(reached), end < 0 ? "" : " …");
  return item;
}

function search(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const patterns = words.map(patternFor);
  const found = sections
    .map((section) => ({ section, score: words.length && scoreOf(section, patterns, words.join(" ")) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const best = found.slice(0, MOST_RESULTS).map(({ section }) => resultFor(section, patterns));
  document.querySelector(".results").replaceChildren(...best);
  const more = found.length > best.length ? `; here are the first ${best.length}` : "";
  const said = `Sections found: ${found.length}${more}.`;
  document.querySelector("[role=status]").textContent = words.length ? said : "";
}

const box = document.querySelector(".search input");
box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  search(box.value);
});
search(box.value);
