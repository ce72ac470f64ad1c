// Typesets the maths, wires up the explorers, fits the slides, and only then starts reveal.js.

function playExplorer(figure) {
  const { frames } = JSON.parse(figure.querySelector("script").textContent);
  const slider = figure.querySelector("input");
  const line = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
  const show = () => {
    const { picture, text, numbers } = frames[slider.value];
    figure.querySelector("img").src = picture;
    figure.querySelector("output").textContent = slider.ariaValueText = text;
    figure.querySelector("dl").replaceChildren(
      ...numbers.flatMap(([label, value]) => [line("dt", label), line("dd", value)]),
    );
  };
  slider.oninput = show;
  // While the slider has the focus it takes the arrow keys; a clicker must still turn the page.
  slider.onpointerup = () => slider.blur();
  slider.onkeydown = (event) => {
    const turn = { PageDown: Reveal.next, " ": Reveal.next, PageUp: Reveal.prev }[event.key];
    if (turn) {
      event.preventDefault();
      event.stopPropagation();
      slider.blur();
      turn();
    }
  };
  show();
}

async function startDeck() {
  await MathJax.startup.defaultPageReady();
  await Promise.all([...document.fonts].map((font) => font.load()));
  const all = (selector) => [...document.querySelectorAll(selector)];
  // The speaker view gets the notes without our styles.
  all(".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  all(".notes svg").forEach((svg) => (svg.style.maxWidth = "100%"));
  all("details").forEach((details) => (details.open = true));
  all(".explorer").forEach(playExplorer);
  for (const section of all(".slides > section")) paginate(section);
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    controls: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
}

// A browser that prints without a window draws no frames, and reveal.js would wait for one.
if (location.search.includes("print-pdf")) {
  window.requestAnimationFrame = (callback) => setTimeout(callback);
}

window.MathJax = {
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]], processEscapes: true, tags: "ams" },
  options: { enableMenu: false, ignoreHtmlClass: "explorer|blr-figure|blr-verdict" },
  startup: { pageReady: startDeck },
};
