// Makes every slide fit: in the largest of these sizes that will do, or else on two slides.

const TYPE_SIZES = [37, 34, 31, 28];
const TYPE_WHEN_SPLIT = 31;
// A picture gives up some height sooner than leave its line of text behind.
const PICTURE_HEIGHTS = [560, 440, 340];
const WHOLE = "figure, mjx-container, img, video, tr, .whole";

function paginate(section) {
  const body = section.querySelector(".body");
  if (fit(body)) return;
  resize(body, TYPE_WHEN_SPLIT, PICTURE_HEIGHTS[1]);
  const overflow = breakPoint(body, body.getBoundingClientRect().bottom);
  if (overflow) paginate(continuation(section, overflow));
  // What cannot be parted is made smaller, so that none of it is cut off.
  if (!fit(body)) squeeze(body);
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
  for (const element of body.querySelectorAll("table, .whole")) {
    const height = element.matches("table") ? Infinity : pictureHeight;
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
  const range = document.createRange();
  const shown = [...parent.childNodes].filter((node) => {
    range.selectNode(node);
    return range.getBoundingClientRect().height > 0 && (node.tagName || node.data.trim());
  });
  const first = shown.find((node) => {
    range.selectNode(node);
    return range.getBoundingClientRect().bottom > limit;
  });
  if (!first) return null;
  const isFirst = shown.slice(0, shown.indexOf(first)).every((node) => node.tagName === "THEAD");
  if (!first.tagName) {
    const words = [...first.data.matchAll(/\S+/g)];
    const word = words.find((word) => {
      range.setStart(first, word.index);
      range.setEnd(first, word.index + word[0].length);
      return range.getBoundingClientRect().bottom > limit;
    });
    if (!word || (isFirst && word === words[0])) return null;
  } else if (isFirst) {
    const whole = first.matches(WHOLE);
    const inside = whole ? null : breakPoint(first, limit - 12);
    const after = shown[shown.indexOf(first) + 1];
    if (inside || !after) return inside;
    range.selectNode(after);
  } else {
    range.selectNode(first);
  }
  range.collapse(true);
  // A line of code takes its indentation with it.
  const text = range.startContainer.tagName ? first.previousSibling : first;
  const upTo = text === first ? range.startOffset : text?.length;
  const indent = parent.closest("pre") && text?.data?.slice(0, upTo).match(/\n( +)$/);
  if (indent) range.setStart(text, upTo - indent[1].length);
  return range;
}
