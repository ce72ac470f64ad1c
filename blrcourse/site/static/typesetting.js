// Typesets the formulas. One that is too wide shrinks a little, and beyond that it scrolls.

const SMALLEST_FORMULA = 0.8;

function fitFormulas() {
  const formulas = [...document.querySelectorAll(".math.display")];
  formulas.forEach((formula) => (formula.style.fontSize = ""));
  const scales = formulas.map((formula) => formula.clientWidth / formula.scrollWidth);
  formulas.forEach((formula, n) => {
    const scale = Math.max(0.98 * scales[n], SMALLEST_FORMULA);
    if (scales[n] < 1) formula.style.fontSize = `${scale}em`;
  });
}

window.MathJax = {
  tex: { tags: "ams" },
  chtml: { matchFontHeight: false, scale: 1.12 },
  options: { enableMenu: false, ignoreHtmlClass: "no-math", processHtmlClass: "math" },
  startup: {
    async pageReady() {
      await MathJax.startup.defaultPageReady();
      fitFormulas();
      document.documentElement.dataset.typeset = "";
      document.dispatchEvent(new Event("typeset"));
    },
  },
};
