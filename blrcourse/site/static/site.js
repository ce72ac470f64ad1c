// The menu, the theme, the explorers, and keeping wide things within reach of the keyboard.

const all = (selector) => [...document.querySelectorAll(selector)];

function startHeader() {
  const menu = document.querySelector("button.menu");
  menu.addEventListener("click", () => {
    menu.setAttribute("aria-expanded", document.body.classList.toggle("menu-is-open"));
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !document.body.classList.contains("menu-is-open")) return;
    menu.click();
    menu.focus();
  });
  const theme = document.querySelector("button.theme");
  const root = document.documentElement.dataset;
  const showTheme = () => theme.setAttribute("aria-pressed", root.theme === "dark");
  theme.addEventListener("click", () => {
    root.theme = root.theme === "dark" ? "light" : "dark";
    storedTheme(root.theme);
    showTheme();
  });
  showTheme();
}

function framesOf(figure) {
  return new Promise((resolve, reject) => {
    const script = document.head.appendChild(document.createElement("script"));
    script.onload = () => resolve(script.frames);
    script.onerror = () => reject(new Error(`${figure.dataset.frames} did not load.`));
    script.src = figure.dataset.frames;
  });
}

// An explorer's frames are fetched when a reader reaches for it.
function startExplorer(figure) {
  const explorer = new Explorer(figure, () => framesOf(figure));
  for (const event of ["pointerenter", "focusin"]) {
    figure.addEventListener(event, () => explorer.load());
  }
}

// A figure that scrolls sideways can be shrunk, to see its parts together.
function addZoom(frame) {
  const button = document.createElement("button");
  button.className = "zoom";
  button.textContent = "Whole figure";
  button.setAttribute("aria-pressed", false);
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") === "false");
    refit();
  });
  frame.after(button);
}

function refit() {
  fitFormulas();
  const boxes = all("article :is(.wide, pre, .math)");
  // A slanted letter overhangs its formula, so there the formula's own width is what counts.
  const widthOf = (box) =>
    box.matches(".math:not(.display)") ? box.firstChild.offsetWidth : box.scrollWidth;
  const scrolls = boxes.map((box) => widthOf(box) > box.clientWidth + 2);
  boxes.forEach((box, n) => {
    box.classList.toggle("scrolls", scrolls[n]);
    if (scrolls[n]) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  });
}

startHeader();
all(".explorer").forEach(startExplorer);
all("figure .wide:has(> img, > .picture)").forEach(addZoom);
all("form.task").forEach(startCheck);

let width = innerWidth; // A phone also resizes its page as the address bar comes and goes.
window.addEventListener("resize", () => width !== innerWidth && ((width = innerWidth), refit()));
document.addEventListener("toggle", refit, true);
document.addEventListener("typeset", () => {
  refit();
  // Formulas have changed the page's length since the browser went to the section.
  if (performance.getEntriesByType("navigation")[0].type === "navigate") {
    document.querySelector(":target")?.scrollIntoView();
  }
});
