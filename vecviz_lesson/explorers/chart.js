// Draws the frames of frame.py. Every value, limit, tick and word comes from Python.
// Words only ever enter the page as text nodes, so a label can never become markup.

const HEIGHT = 300;
const MARGIN = { left: 68, right: 14, top: 10, bottom: 44 };
const MOST_VALUES_READ = 8;
const DASHES = { "-": [], "--": [3.7, 1.6], "-.": [6.4, 1.6, 1, 1.6], ":": [1, 1.65] };
const MARKERS = {
  o: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "^": "m0-5 4.5 9h-9z",
  s: "m-3.5-3.5h7v7h-7z",
  D: "m0-5 5 5-5 5-5-5z",
  v: "m0 5 4.5-9h-9z",
};
// Black would vanish on a dark page, and a canvas cannot follow the theme. Mid-grey suits both.
const ON_ANY_PAGE = { "#000000": "#808080", "#666666": "#909090" };

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}
function refill(node, attributes, children) {
  node.replaceChildren();
  fill(node, attributes, children);
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const floats = ({ buffer, byteOffset, byteLength }) =>
  new Float64Array(buffer.slice(byteOffset, byteOffset + byteLength));
const written = (value, digits) => (Number.isNaN(value) ? "nan" : digits.replaceAll("-", "−"));
const dashes = (pen) => DASHES[pen.dash].map((length) => length * 1.8);
const ink = (pen) => ON_ANY_PAGE[pen.colour] ?? pen.colour;
const solid = (d, pen, more = {}) => svg("path", { d, fill: ink(pen), ...more });
const text = (x, y, words, more = {}) => svg("text", { x, y, ...more }, words);
const rule = (d, kind) => svg("path", { d, class: kind });

function line(d, pen) {
  const look = { stroke: ink(pen), "stroke-width": pen.width, "stroke-dasharray": dashes(pen) };
  return svg("path", { d, fill: "none", ...look });
}

function swatch(pen) {
  const marker = pen.marker && solid(`M16 6${MARKERS[pen.marker]}`, pen);
  const size = { class: "vv-swatch", width: 32, height: 12, "aria-hidden": true };
  return svg("svg", size, line("M0 6H32", { ...pen, width: 2.2 }), marker);
}

/** The plotting area in pixels, and the maps from values to pixels. */
function plotArea(panel, width) {
  const margin = panel.x.ticks.length ? MARGIN : { left: 20, right: 20, top: 4, bottom: 4 };
  let [across, down] = [width - margin.left - margin.right, HEIGHT - margin.top - margin.bottom];
  if (panel.square) across = down = Math.min(across, down);
  const scale = ([low, high], start, length) => (value) =>
    Math.round(10 * (start + (length * (value - low)) / (high - low))) / 10;
  const { left, top } = margin;
  const [x, y] = [scale(panel.x.limits, left, across), scale(panel.y.limits, top + down, -down)];
  return { left, top, right: left + across, bottom: top + down, x, y };
}

function drawAxes(panel, { left, right, top, bottom, x, y }) {
  if (!panel.x.ticks.length) return [];
  const zeroed = (isZero) => (isZero ? "vv-axis" : "vv-grid");
  return [
    panel.x.ticks.map(([at, words]) => [
      rule(`M${x(at)} ${top}V${bottom + 4}`, zeroed(panel.square && at === 0)),
      text(x(at), bottom + 14, words),
    ]),
    panel.y.ticks.map(([at, words]) => [
      rule(`M${left - 4} ${y(at)}H${right}`, zeroed(at === 0)),
      text(left - 7, y(at), words, { class: "vv-end" }),
    ]),
    rule(`M${left} ${top}V${bottom}H${right}`, "vv-axis"),
    text((left + right) / 2, bottom + 34, panel.x.label),
    text(0, 0, panel.y.label, { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }),
  ];
}

function drawSeries({ kind, values, lower, pen }, { x, y }) {
  const points = (row) => Array.from(row, (value, index) => `${x(index)} ${y(value)}`);
  if (kind === "band") {
    const outline = [...points(values), ...points(floats(lower)).reverse()];
    return solid(`M${outline.join(" ")}z`, pen, { class: "vv-band" });
  }
  if (kind === "bars") {
    return Array.from(values, (value, i) => [
      solid(`M${x(i - 0.35)} ${y(0)}V${y(value || 0)}H${x(i + 0.35)}V${y(0)}z`, pen),
      text(x(i), y(value || 0) - 9, written(value, value.toFixed(3))),
    ]);
  }
  return pen.marker && points(values).map((at) => solid(`M${at}${MARKERS[pen.marker]}`, pen));
}

/** Curves go on a canvas, because SVG is slow with tens of thousands of points. */
function paintCurves(canvas, curves, { x, y }, width) {
  [canvas.width, canvas.height] = [width * devicePixelRatio, HEIGHT * devicePixelRatio];
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = "bevel";
  for (const { values, pen } of curves) {
    context.strokeStyle = ink(pen);
    // Many thin curves stay one device pixel wide, which is drawn many times faster.
    context.lineWidth = pen.width > 1 ? pen.width : 1 / devicePixelRatio;
    context.setLineDash(dashes(pen));
    context.beginPath();
    values.forEach((value, index) => context.lineTo(x(index), y(value)));
    context.stroke();
  }
}

function drawStroke({ start, end, pen, arrow }, { x, y }) {
  const [across, down] = [x(end[0]) - x(start[0]), y(end[1]) - y(start[1])];
  const length = Math.hypot(across, down);
  const head = arrow ? Math.min(length, 5 + 3 * pen.width) : 0;
  const turn = (Math.atan2(down, across) * 180) / Math.PI;
  return svg(
    "g",
    { transform: `translate(${x(start[0])} ${y(start[1])}) rotate(${turn})` },
    line(`M0 0H${length - head}`, pen),
    arrow && solid(`M${length} 0l${-head} ${0.4 * head}v${-0.8 * head}z`, pen),
  );
}

/** One panel. It outlives its frames, so that it keeps the focus and the reader's place. */
function makePanel() {
  const title = html("figcaption", {});
  const picture = svg("svg", { class: "vv-picture", height: HEIGHT, role: "img" });
  const canvas = html("canvas", {});
  const cursor = html("div", { class: "vv-cursor" });
  const readout = html("div", { class: "vv-readout", role: "status" });
  const plot = html("div", { class: "vv-plot", role: "group" }, picture, canvas, cursor, readout);
  const node = html("figure", {}, title, plot);
  let panel, width, area;
  let series = [];
  let index = null;
  let pointerHeight = null;

  function read() {
    cursor.hidden = readout.hidden = index === null || !series.length;
    if (readout.hidden) return;
    const at = area.x(index);
    const distance = ({ values }) => Math.abs(area.y(values[index]) - pointerHeight);
    const nearest = pointerHeight === null ? series : series.toSorted((a, b) => distance(a) - distance(b));
    const chosen = nearest.slice(0, MOST_VALUES_READ);
    const entry = ({ name, values: { [index]: value }, pen }) =>
      html("div", {}, swatch(pen), html("span", {}, name), html("b", {}, written(value, value.toPrecision(4))));
    readout.replaceChildren(
      html("div", {}, `${panel.x.label}: ${index}`),
      ...series.filter((one) => chosen.includes(one)).map(entry),
      series.length > chosen.length ? "…" : "",
    );
    cursor.style.cssText = `left: ${at}px; top: ${area.top}px; height: ${area.bottom - area.top}px`;
    const toLeft = at > (area.left + area.right) / 2;
    readout.style.cssText = toLeft ? `right: ${width - at + 10}px` : `left: ${at + 10}px`;
  }

  function moveTo(place, height = null) {
    const last = (series[0]?.values.length ?? 1) - 1;
    index = place === null ? null : Math.max(0, Math.min(last, Math.round(place)));
    pointerHeight = height;
    read();
  }

  function draw() {
    if (!width) return;
    area = plotArea(panel, width);
    const all = panel.series.map((one) => ({ ...one, values: floats(one.values) }));
    series = all.filter(({ kind }) => kind !== "band");
    refill(picture, { "aria-label": panel.title }, [
      drawAxes(panel, area),
      panel.strokes.map((stroke) => drawStroke(stroke, area)),
      all.map((one) => drawSeries(one, area)),
      panel.captions.map(({ centre, text: words }) => text(area.x(centre[0]), area.y(centre[1]), words)),
    ]);
    paintCurves(canvas, all.filter(({ kind }) => kind === "curve"), area, width);
    read();
  }

  plot.onpointermove = ({ clientX, clientY }) => {
    const box = plot.getBoundingClientRect();
    const [low, high] = panel.x.limits;
    const part = (clientX - box.left - area.left) / (area.right - area.left);
    moveTo(low + part * (high - low), clientY - box.top);
  };
  plot.onpointerleave = plot.onblur = () => moveTo(null);
  plot.onfocus = () => moveTo(index ?? 0);
  plot.onkeydown = (event) => {
    const step = event.shiftKey ? 10 : 1;
    const places = { ArrowLeft: index - step, ArrowRight: index + step, Home: 0, End: Infinity };
    if (!(event.key in places)) return;
    event.preventDefault();
    event.stopPropagation();
    moveTo(places[event.key]);
  };
  const resizing = new ResizeObserver(() => {
    width = plot.clientWidth;
    draw();
  });
  resizing.observe(plot);

  function show(frame, place) {
    panel = frame.panels[place];
    refill(title, {}, [
      html("b", {}, panel.title),
      frame.share !== null && html("meter", { value: frame.share, "aria-hidden": true }),
      place === 0 && frame.model && html("span", { class: "vv-model" }, frame.model),
    ]);
    if (panel.series.length) fill(plot, { tabindex: 0, "aria-label": frame.help }, []);
    draw();
  }
  return { node, show, close: () => resizing.disconnect() };
}

function drawTable({ heading, groups, rows }) {
  const titles = groups.map(([title, columns]) => html("th", { colspan: columns.length }, title));
  const headings = groups.map(([, columns]) => columns.map((words) => html("th", {}, words)));
  const entry = ({ name, cells, pen, key }) => {
    const tick = key !== null && html("input", { type: "checkbox", value: key });
    const label = html("label", { title: name }, tick, pen && swatch(pen), html("span", {}, name));
    return html("tr", {}, html("th", { scope: "row" }, label), cells.map((cell) => html("td", {}, cell)));
  };
  const tickAll = rows[0].key !== null && html("input", { type: "checkbox" });
  const head = html(
    "thead",
    {},
    html("tr", { class: "vv-groups" }, html("td", {}), titles),
    html("tr", {}, html("th", {}, html("label", {}, tickAll, heading)), headings),
  );
  return html("table", {}, head, html("tbody", {}, rows.map(entry)));
}

function render({ model, el }) {
  const panels = model.get("drawing").panels.map(makePanel);
  const error = html("p", { class: "vv-error", role: "alert" });
  const warning = html("p", { class: "vv-warning", role: "status" });
  const table = html("div", { class: "vv-table" });
  const notes = html("div", { class: "vv-hint" });
  const pictures = html("div", { class: "vv-panels" }, panels.map(({ node }) => node));
  const chart = html("div", { class: "vv-chart" }, error, pictures, warning, table, notes);
  let tableShown;

  function showTicks() {
    const [tickAll, ...ticks] = table.querySelectorAll("input");
    if (!tickAll) return;
    for (const tick of ticks) tick.checked = !model.get("hidden").includes(Number(tick.value));
    tickAll.checked = ticks.every((tick) => tick.checked);
    tickAll.indeterminate = !tickAll.checked && ticks.some((tick) => tick.checked);
  }

  function showFrame() {
    const frame = model.get("drawing");
    chart.lang = frame.language;
    panels.forEach((panel, place) => panel.show(frame, place));
    if (warning.textContent !== frame.warning) warning.textContent = frame.warning;
    notes.replaceChildren(...frame.notes.map((note) => html("p", {}, note)));
    // Most frames leave the table as it was, and a long one is slow to lay out.
    if (tableShown !== (tableShown = JSON.stringify(frame.table))) {
      const ticks = () => [...table.querySelectorAll("input")];
      const focused = ticks().indexOf(document.activeElement);
      table.replaceChildren(drawTable(frame.table));
      ticks()[focused]?.focus({ preventScroll: true });
      showTicks();
    }
  }

  const showError = () => (error.textContent = model.get("error"));
  table.onchange = ({ target }) => {
    const ticks = target.closest("thead") ? table.querySelectorAll("tbody input") : [target];
    const keys = Array.from(ticks, (tick) => Number(tick.value));
    const others = model.get("hidden").filter((key) => !keys.includes(key));
    model.set("hidden", target.checked ? others : [...others, ...keys]);
    model.save_changes();
  };
  model.on("change:drawing", showFrame);
  model.on("change:error", showError);
  model.on("change:hidden", showTicks);
  el.append(chart);
  showFrame();
  showError();
  return () => panels.forEach((panel) => panel.close());
}

export default { render };
