// Makes every slide fit: in the largest of these sizes that will do, or else on two slides.

const TYPE_SIZES = [37, 34, 31, 28];

function paginate(section) {
  const body = section.querySelector(".body");
  const fitsAt = (size) => {
    body.style.fontSize = `${size}px`;
    body.querySelectorAll("table").forEach((table) => narrow(table, body.clientWidth));
    const formulas = [...body.querySelectorAll("mjx-container > svg")];
    const unscaled = formulas.every((svg) => svg.width.baseVal.value <= body.clientWidth);
    return body.scrollHeight <= body.clientHeight + 1 && (unscaled || size === TYPE_SIZES.at(-1));
  };
  const fitAt = (sizes) => sizes.some(fitsAt);
  if (fitAt(TYPE_SIZES)) return;
  fitsAt(31);
  const overflow = breakPoint(body, body.getBoundingClientRect().bottom);
  if (!overflow) return;

  overflow.setEnd(body, body.childNodes.length);
  const head = overflow.startContainer.closest?.("table")?.tHead;
  const rest = overflow.extractContents();
  if (head) rest.querySelector("table").prepend(head.cloneNode(true));
  const next = section.cloneNode(true);
  next.querySelector(".body").replaceChildren(rest);
  next.querySelector(".cell").classList.remove("fragment");
  next.dataset.continued = "";
  section.after(next);
  fitAt(TYPE_SIZES);
  paginate(next);
}

// Borders and small type do not scale evenly, so this may take a few rounds.
function narrow(table, width) {
  const excess = () => table.getBoundingClientRect().width / width;
  let zoom = (table.style.zoom = 1);
  while (excess() > 1.001 && zoom > 0.1) table.style.zoom = zoom *= 0.98 / excess();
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
    const whole = first.matches("figure, mjx-container, img, tr");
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
