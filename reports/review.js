/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
/** @type {(selector: string, within?: ParentNode) => HTMLInputElement[]} */
const inputs = (selector, within) => /** @type {HTMLInputElement[]} */ (all(selector, within));
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

const maxZoom = 64;
/** The width in pixels of what "Worst region" shows. */
const regionWidth = 80;

const modes = all(".modes button");
for (const button of modes) {
  button.onclick = () => {
    document.body.dataset.mode = button.dataset.mode;
    for (const other of modes) other.ariaPressed = String(other === button);
  };
}
addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) modes[Number(event.key) - 1]?.click();
});

/** @param {HTMLElement} stage */
function makeZoomable(stage) {
  const shot = /** @type {HTMLElement} */ (stage.parentElement);
  const pictures = [...stage.querySelectorAll("img")];
  let zoom = 1, x = 0, y = 0;

  const sharpen = () => {
    for (const p of pictures) p.classList.toggle("enlarged", p.clientWidth * zoom * devicePixelRatio >= Number(p.getAttribute("width")));
  };
  /**
   * Shows the picture's point (u, v) at the figure's (s, t). All four run from 0 to 1.
   * @type {(next: number, u: number, v: number, s: number, t: number) => void}
   */
  const show = (next, u, v, s, t) => {
    zoom = clamp(next, 1, maxZoom);
    x = clamp(u - s / zoom, 0, 1 - 1 / zoom);
    y = clamp(v - t / zoom, 0, 1 - 1 / zoom);
    for (const [name, value] of Object.entries({ zoom, x, y })) stage.style.setProperty(`--${name}`, String(value));
    sharpen();
  };
  new ResizeObserver(sharpen).observe(stage);

  for (const figure of all("figure", stage)) {
    /** @type {(event: MouseEvent) => [number, number]} */
    const pointer = (event) => {
      const box = figure.getBoundingClientRect();
      return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    };
    /** @type {(event: MouseEvent, next: number) => void} */
    const zoomAt = (event, next) => {
      const [s, t] = pointer(event);
      show(next, x + s / zoom, y + t / zoom, s, t);
    };
    figure.ondblclick = (event) => zoomAt(event, zoom < maxZoom ? zoom * 4 : 1);
    figure.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomAt(event, zoom * 2 ** (-clamp(event.deltaY, -50, 50) / 100));
    }, { passive: false });
    figure.onpointerdown = (down) => {
      const [s, t] = pointer(down), u = x + s / zoom, v = y + t / zoom;
      figure.setPointerCapture(down.pointerId);
      figure.onpointermove = (move) => show(zoom, u, v, ...pointer(move));
    };
    figure.onlostpointercapture = () => (figure.onpointermove = null);
  }
  for (const button of all(".fit", shot)) button.onclick = () => show(1, 0, 0, 0, 0);
  for (const button of all(".worst", shot)) {
    const [width, height] = ["width", "height"].map((side) => Number(pictures[0].getAttribute(side)));
    button.onclick = () => show(width / regionWidth, (Number(button.dataset.x) + 0.5) / width, (Number(button.dataset.y) + 0.5) / height, 0.5, 0.5);
  }
  for (const wipe of inputs(".wipe", stage)) wipe.oninput = () => stage.style.setProperty("--wipe", `${wipe.value}%`);
}
all(".stage").forEach(makeZoomable);

/** @type {(command: HTMLElement, copy: HTMLButtonElement) => void} */
function offerCommand(command, copy) {
  const update = () => {
    for (const group of all(".group")) {
      const ticks = inputs(".one", group).map((one) => one.checked);
      for (const box of inputs(".all", group)) {
        box.checked = !ticks.includes(false);
        box.indeterminate = !box.checked && ticks.includes(true);
      }
    }
    // Without a name the command would approve everything.
    const words = inputs(".one:checked").map((one) => one.value);
    command.textContent = words.length ? [command.dataset.start, ...words].join(" ") : "# No shot is ticked.";
    copy.disabled = !words.length;
    copy.textContent = "Copy";
  };
  for (const group of all(".group")) {
    for (const box of inputs(".all", group)) box.oninput = () => inputs(".one", group).forEach((one) => (one.checked = box.checked));
  }
  addEventListener("change", update);
  addEventListener("pageshow", update);
  copy.onclick = async () => {
    getSelection()?.selectAllChildren(command);
    try {
      await navigator.clipboard.writeText(command.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C";
    }
  };
}
for (const command of all("#command")) offerCommand(command, /** @type {HTMLButtonElement} */ (all("#copy")[0]));
