// Plays an explorer with no kernel, from the frames that blrcourse/drawing/frames.py made.

class Explorer {
  // `packed` resolves to the frames as they are stored. It is called when they are first needed.
  constructor(figure, packed) {
    this.figure = figure;
    this.packed = packed;
    this.controls = [...figure.querySelectorAll("input, select")];
    this.texts = this.controls.map((control) =>
      control.options ? [...control.options].map((o) => o.text) : JSON.parse(control.dataset.texts),
    );
    figure.addEventListener("input", () => this.show());
  }

  get stops() {
    return this.controls.map((control) => Number(control.value));
  }

  moveTo(stops) {
    this.controls.forEach((control, n) => (control.value = stops[n]));
    return this.show();
  }

  load() {
    return (this.loading ??= this.packed().then(unpack));
  }

  async show() {
    this.figure.setAttribute("aria-busy", true);
    const { pieces, frames } = await this.load();
    this.figure.setAttribute("aria-busy", false);
    // The last control changes fastest from one frame to the next.
    const frame = frames[this.stops.reduce((at, stop, n) => at * this.texts[n].length + stop, 0)];
    this.figure.querySelector(".moving").innerHTML = frame.pieces.map((n) => pieces[n]).join("");
    this.figure.querySelector("dl").replaceChildren(...frame.numbers.map(numberEntry));
    this.controls.forEach((control, n) => {
      if (control.options) return;
      const text = this.texts[n][control.value];
      control.setAttribute("aria-valuetext", text);
      control.previousElementSibling.textContent = text;
    });
  }
}

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

function numberEntry([label, value]) {
  const entry = document.createElement("div");
  entry.appendChild(document.createElement("dt")).textContent = label;
  entry.appendChild(document.createElement("dd")).textContent = value;
  return entry;
}
