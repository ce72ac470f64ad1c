// Makes every slide fit: in the largest of these sizes that will do, or else on two slides.

const TYPE_SIZES = [37, 34, 31, 28];
const TYPE_WHEN_SPLIT = 31;
// A picture gives up some height sooner than leave its line of text behind.
const PICTURE_HEIGHTS = [560, 440, 340];
const WHOLE = "figure, mjx-container, img, video, tr, .whole";
const NUMBERED_FORMULA = 'mjx-container[width="full"]';
// The least share of a slide on which something long may begin.
const LEAST_PART = 0.35;
const LINES_TO_A_GAP = 6;
const PADDING = 12;
// How far long lines may shrink sooner than wrap. Wrapping scrambles a printed table's columns.
const LEAST_CODE_ZOOM = 0.85;
const LEAST_OUTPUT_ZOOM = 0.6;

function paginate(section) {
  const body = section.querySelector(".body");
  body.querySelectorAll("pre").forEach(keepLinesWhole);
  if (fit(body)) return;
  resize(body, TYPE_WHEN_SPLIT, PICTURE_HEIGHTS[1]);
  const overflow = breakPoint(body, body.getBoundingClientRect().bottom);
  if (overflow) paginate(continuation(section, overflow));
  // What cannot be parted is made smaller, so that none of it is cut off.
  if (!fit(body)) squeeze(body);
}

function keepLinesWhole(pre) {
  if (pre.style.zoom) return; // It continues from the slide before, at the same size.
  pre.style.whiteSpace = "pre";
  const zoom = pre.scrollWidth > pre.clientWidth ? (0.97 * pre.clientWidth) / pre.scrollWidth : 1;
  const least = pre.matches(".output") ? LEAST_OUTPUT_ZOOM : LEAST_CODE_ZOOM;
  pre.style.whiteSpace = "";
  pre.style.zoom = zoom < least ? 1 : zoom;
}

function fit(body) {
  return PICTURE_HEIGHTS.some((height) =>
    TYPE_SIZES.some((size) => {
      resize(body, size, height);
      const formulas = [...body.querySelectorAll("mjx-container > svg")];
      const isWide = (svg) => svg.width.baseVal.value > body.clientWidth;
      return isWithin(body) && (size === TYPE_SIZES.at(-1) || !formulas.some(isWide));
    }),
  );
}

function isWithin(body) {
  return body.scrollHeight <= body.clientHeight + 1;
}

function resize(body, typeSize, pictureHeight) {
  body.style.fontSize = `${typeSize}px`;
  body.style.setProperty("--picture", `${pictureHeight}px`);
  for (const element of body.querySelectorAll(`table, .whole, ${NUMBERED_FORMULA}`)) {
    const height = element.matches(".whole") ? pictureHeight : Infinity;
    scaleDown(element, () => {
      const box = element.getBoundingClientRect();
      const width = Math.max(box.width, element.scrollWidth * element.style.zoom);
      return Math.max(width / body.clientWidth, box.height / height);
    });
  }
}

// Borders and small type do not scale evenly, so this may take a few rounds.
function scaleDown(element, excess) {
  let zoom = (element.style.zoom = 1);
  while (excess() > 1.002 && zoom > 0.02) element.style.zoom = zoom *= 0.98 / excess();
}

function squeeze(body) {
  const cells = document.createElement("div");
  cells.style.flex = "none";
  cells.append(...body.childNodes);
  body.append(cells);
  scaleDown(cells, () => body.scrollHeight / body.clientHeight);
}

// A new slide after `section`, which takes all from `overflow` on.
function continuation(section, overflow) {
  const body = section.querySelector(".body");
  const parted = [];
  for (let node = overflow.startContainer; node !== body; node = node.parentNode) {
    if (node.tagName) parted.unshift(node);
  }
  overflow.setEnd(body, body.childNodes.length);
  const rest = overflow.extractContents();
  // Each element that was parted has a copy at the start of the rest.
  let copy = rest;
  for (const [depth, element] of parted.entries()) {
    copy = copy.querySelector(element.tagName);
    if (element.tHead) copy.prepend(element.tHead.cloneNode(true));
    if (element.tagName === "LI") copy.style.listStyle = "none";
    if (element.tagName === "OL") {
      const isItemParted = parted[depth + 1]?.tagName === "LI";
      copy.start = element.start + element.children.length - isItemParted;
    }
  }
  const next = section.cloneNode(true);
  next.querySelector(".body").replaceChildren(rest);
  next.querySelector(".page").classList.remove("title");
  next.querySelector(".cell").classList.remove("fragment");
  next.dataset.continued = "";
  section.after(next);
  return next;
}

// An empty range just before the first thing that passes `limit`. It falls between the largest
// pieces that it can: cells, then paragraphs, then items or rows, and only then words.
function breakPoint(parent, limit) {
  const shown = [...parent.childNodes].filter(isShown);
  const first = shown.find((node) => boxOf(node).bottom > limit);
  if (!first) return null;
  const earlier = shown.slice(0, shown.indexOf(first));
  const isFirst = earlier.every((node) => node.tagName === "THEAD");
  if (parent.tagName === "PRE") return lineBreak(parent, limit);
  if (!first.tagName) return wordBreak(first, limit, isFirst);

  const room = parent.closest(".body").clientHeight;
  const { top, height } = boxOf(first);
  // What must be parted anyway may as well begin here.
  const beginsHere = isFirst || (height > room && limit - top > room * LEAST_PART);
  const inside = beginsHere && !first.matches(WHOLE) && breakPoint(first, limit - PADDING);
  if (inside) return inside;
  if (!isFirst) return before(leadIn(earlier, first, room) ?? first);
  const after = shown[earlier.length + 1];
  return after && before(after);
}

// The subheading, label or paragraph with a colon that announces `next`, if it can go along.
function leadIn(earlier, next, room) {
  const previous = earlier.at(-1);
  const siblings = previous.matches?.(".cell") ? [...previous.children].filter(isShown) : [previous];
  const last = siblings.at(-1);
  const isAlone = earlier.length === 1 && siblings.length === 1;
  if (isAlone || !last?.tagName) return null;
  const endsInColon = last.matches("p") && last.textContent.trimEnd().endsWith(":");
  if (!endsInColon && !last.matches("h3, .label")) return null;
  const isSameStep = next.dataset.fragmentIndex === previous.dataset.fragmentIndex;
  const isParted = boxOf(next).height > room && !next.querySelector(WHOLE);
  const fitsWithIt = boxOf(next).bottom - boxOf(last).top < room;
  if (!isSameStep || !(isParted || fitsWithIt)) return null;
  return siblings.length > 1 ? last : previous;
}

// Code and printed text are parted between lines, and at a blank line or a rule if one is near.
function lineBreak(pre, limit) {
  const texts = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT);
  const lines = [];
  let line = "";
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const part of text.data.matchAll(/.+\n?|\n/g)) {
      const range = rangeOf(text, part);
      if (range.getBoundingClientRect().bottom > limit) {
        const gap = lines.slice(1).slice(-LINES_TO_A_GAP).findLast(({ isGap }) => isGap);
        return (gap ?? lines.at(-1))?.end ?? wordBreak(text, limit, true);
      }
      line += part[0];
      if (!line.endsWith("\n")) continue;
      range.collapse(false);
      lines.push({ end: range, isGap: /^[\s=]*$/.test(line) });
      line = "";
    }
  }
  return null;
}

function wordBreak(text, limit, isFirst) {
  const words = [...text.data.matchAll(/\S+/g)];
  const word = words.find((word) => rangeOf(text, word).getBoundingClientRect().bottom > limit);
  if (!word || (isFirst && word === words[0])) return null;
  const range = rangeOf(text, word);
  range.collapse(true);
  return range;
}

function rangeOf(text, match) {
  const range = document.createRange();
  range.setStart(text, match.index);
  range.setEnd(text, match.index + match[0].length);
  return range;
}

function before(node) {
  const range = document.createRange();
  range.setStartBefore(node);
  return range;
}

function boxOf(node) {
  const range = document.createRange();
  range.selectNode(node);
  return range.getBoundingClientRect();
}

function isShown(node) {
  return boxOf(node).height > 0 && Boolean(node.tagName || node.data.trim());
}
