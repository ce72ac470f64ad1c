// Finds the sections that hold the words typed. One with the words in its heading comes first.

const MOST_RESULTS = 30;
const FEW_RESULTS = 5; // With fewer than these, sections that lack a word are listed too.
const SHORTEST_STEMMED = 5;
const WEIGHTS = { wholeHeading: 20, phraseInText: 15, wordInHeading: 5 };
const SMALL_WORDS = new Set("a an and are do does how i in is of the to what why".split(" "));
const SNIPPET = { before: 60, after: 160 };

// Without case or accents, and of the same length, so that a place in it is a place in the text.
const folded = (text) =>
  text.replace(/[^ -~]/g, (c) => (c === "’" ? "'" : c.normalize("NFD")[0].toLowerCase()[0])).toLowerCase();

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const wordsOf = (text) => folded(text).replace(/["“”?!,;:]|\.(?!\w)/g, " ").split(/\s+/).filter(Boolean);

function withoutSmallWords(words) {
  const telling = words.filter((word) => !SMALL_WORDS.has(word));
  return telling.length ? telling : words;
}

// American spellings find the course's British ones, and a hyphen is optional.
const inAnySpelling = (source) =>
  source.replaceAll("-", "[- ]?").replace(/(?<=[iy])[sz]/g, "[sz]").replace(/ter$/, "te?r");

// The word with any one letter changed, dropped, added, or swapped with the next.
function slipsOf(word) {
  const letters = [...word].map(escaped);
  return letters.flatMap((letter, n) => [
    letters.toSpliced(n, 1, "[a-z]?").join(""),
    letters.toSpliced(n, 0, "[a-z]").join(""),
    letters.toSpliced(n, 2, letters[n + 1], letter).join(""),
  ]);
}

function patternFor(word) {
  if (!/^[a-z]/.test(word)) return new RegExp(escaped(word), "g");
  const atStart = (source) => new RegExp(`(?<![a-z])(?:${source})`, "g");
  if (word.length < SHORTEST_STEMMED) return atStart(escaped(word));
  const stem = word.replace(/(?<=.{3})('s|s'|ies|s|ing|ed|(?<=i[sz])ation)$/, "");
  const exact = atStart(inAnySpelling(escaped(stem)));
  const occurs = sections.some(({ plain }) => plain.some((text) => text.search(exact) >= 0));
  return occurs ? exact : atStart(slipsOf(word).join("|"));
}

// `share` is the part of the words that the section holds.
function matchOf(section, patterns, phrase) {
  const [heading, page, text] = section.plain;
  const bareHeading = withoutSmallWords(wordsOf(heading)).join(" ");
  const scores = patterns.map((pattern) => {
    const count = (words) => words.match(pattern)?.length ?? 0;
    return WEIGHTS.wordInHeading * Math.sign(count(heading)) + count(page) + Math.log1p(count(text));
  });
  const share = scores.filter(Boolean).length / patterns.length;
  const unmatched = patterns.reduce((rest, pattern) => rest.replace(pattern, ""), bareHeading);
  const ofHeading = 1 - unmatched.length / (bareHeading.length || 1);
  const hasPhrase = patterns.length > 1 && text.includes(phrase);
  const forPhrase = WEIGHTS.wholeHeading * ofHeading ** 2 + WEIGHTS.phraseInText * hasPhrase;
  return { section, share, score: share * scores.reduce((sum, score) => sum + score, forPhrase) };
}

function resultFor(section, patterns) {
  const item = document.createElement("li");
  const add = (parent, tag, text) =>
    Object.assign(parent.appendChild(document.createElement(tag)), { textContent: text });
  add(item, "a", section.heading).href = section.address;
  if (section.heading !== section.page) add(item, "small", section.page);

  const anyWord = new RegExp(patterns.map((pattern) => pattern.source).join("|"), "g");
  const [heading, , body] = section.plain;
  // A section that is named for the word says what it means at its start.
  const first = heading.search(anyWord) < 0 ? Math.max(0, body.search(anyWord)) : 0;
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
  const asInTitle = (_, number) => `${number.padStart(2, "0")} ·`;
  const words = withoutSmallWords(wordsOf(query.replace(/\blecture (\d+)/i, asInTitle)));
  const patterns = words.map(patternFor);
  const matches = sections.map((section) => matchOf(section, patterns, wordsOf(query).join(" ")));
  const complete = matches.filter(({ share }) => share === 1);
  const found = complete.length < FEW_RESULTS ? matches.filter(({ share }) => share > 0) : complete;
  found.sort((a, b) => b.score - a.score);
  const best = found.slice(0, MOST_RESULTS).map(({ section }) => resultFor(section, patterns));
  document.querySelector(".results").replaceChildren(...best);
  const more = found.length > best.length ? `; here are the first ${best.length}` : "";
  const partly = found.length > complete.length ? ` (${complete.length} with every word)` : "";
  const said = `Sections found: ${found.length}${partly}${more}.`;
  document.querySelector("[role=status]").textContent = words.length ? said : "";
}

for (const section of sections) section.plain = [section.heading, section.page, section.text].map(folded);

const box = document.querySelector(".search input");
box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  search(box.value);
});
search(box.value);
