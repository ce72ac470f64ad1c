// Typesets the maths, fits the slides, and only then starts reveal.js and the explorers.

async function startDeck() {
  await MathJax.startup.defaultPageReady();
  await Promise.all([...document.fonts].map((font) => font.load()));
  const all = (selector) => [...document.querySelectorAll(selector)];
  // The speaker view gets the notes without our styles.
  all(".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  all(".notes svg").forEach((svg) => (svg.style.maxWidth = "100%"));
  all("details:not(.whole *)").forEach((details) => (details.open = true));
  // An animation sets its first picture from a timer, which runs before this one.
  await new Promise((resolve) => setTimeout(resolve));
  // A picture has no size until it has loaded. One that cannot load shows its alt text.
  await Promise.allSettled(all("img[src]").map((picture) => picture.complete || picture.decode()));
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
  startExplorers(all(".page .explorer"));
}

// A browser that prints without a window draws no frames, and reveal.js would wait for one.
if (location.search.includes("print-pdf")) {
  window.requestAnimationFrame = (callback) => setTimeout(callback);
}

window.MathJax = {
  tex: { tags: "ams" },
  options: { enableMenu: false, ignoreHtmlClass: "no-math", processHtmlClass: "math" },
  startup: { pageReady: startDeck },
};
