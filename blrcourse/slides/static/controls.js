// An explorer's controls in a deck: they share the keyboard with reveal.js, and each move is
// repeated in the other windows, so that the speaker's view moves the audience's picture.

const MESSAGE = "blr-explorer";

function startExplorers(figures) {
  const explorers = figures.map((figure) => {
    const frames = figure.querySelector("script");
    return new Explorer(figure, async () => frames.textContent);
  });
  const showing = () => explorers.filter(({ figure }) => Reveal.getCurrentSlide().contains(figure));
  Reveal.on("slidechanged", () => showing().forEach((explorer) => explorer.load()));
  shareKeyboard(explorers, showing);
  linkWindows(explorers);
}

// A control takes the arrow keys only when Tab has reached it, as a clicker must turn the page.
function shareKeyboard(explorers, showing) {
  let lastUsed;
  for (const control of explorers.flatMap((explorer) => explorer.controls)) {
    let isByPointer = false;
    const release = () => isByPointer && control.blur();
    control.addEventListener("focus", () => (lastUsed = control));
    control.addEventListener("pointerdown", () => (isByPointer = true));
    control.addEventListener(control.options ? "change" : "pointerup", release);
    control.addEventListener("keydown", (event) => {
      isByPointer = false;
      if (event.key === "Tab") return;
      event.stopPropagation();
      const action = { PageDown: Reveal.next, " ": Reveal.next, PageUp: Reveal.prev }[event.key];
      if (!action && event.key !== "Escape") return;
      event.preventDefault();
      control.blur();
      action?.();
    });
  }
  document.addEventListener("keydown", (event) => {
    const controls = showing().flatMap((explorer) => explorer.controls);
    if (event.key !== "Tab" || !controls.length) return;
    event.preventDefault();
    const at = controls.indexOf(document.activeElement);
    const next = controls.at((at + (event.shiftKey ? -1 : 1)) % controls.length);
    (at >= 0 ? next : controls.includes(lastUsed) ? lastUsed : controls[0]).focus();
  });
}

// The speaker's view holds copies of the deck in frames. Each talks to the audience's window.
function linkWindows(explorers) {
  const audience = window !== top && location.search.includes("receiver") ? top.opener : null;
  const others = new Set(audience ? [audience] : []);
  const tell = (other, content) =>
    other.postMessage(JSON.stringify({ namespace: MESSAGE, ...content }), "*");
  const setting = (explorer) => ({ number: explorers.indexOf(explorer), stops: explorer.stops });

  for (const explorer of explorers) {
    const tellAll = () => others.forEach((other) => tell(other, setting(explorer)));
    explorer.figure.addEventListener("input", tellAll);
  }
  window.addEventListener("message", ({ data, source }) => {
    if (typeof data !== "string" || !data.includes(MESSAGE) || !source) return;
    if (source !== audience && source.top.opener !== window) return;
    const { number, stops } = JSON.parse(data);
    if (!stops) {
      others.add(source);
      explorers.forEach((explorer) => tell(source, setting(explorer)));
    } else if (String(stops) !== String(explorers[number].stops)) {
      explorers[number].moveTo(stops);
      others.forEach((other) => other !== source && tell(other, { number, stops }));
    }
  });
  if (audience) tell(audience, {});
}
