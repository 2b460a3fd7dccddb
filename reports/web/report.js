// Draws each figure's chart from the options beside it, in the colours of the page's scheme.

/** @type {any} */
const echarts = Reflect.get(globalThis, "echarts");

/** @param {string} name */
const color = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();

function theme() {
  const text = { color: color("faint"), fontFamily: "system-ui, sans-serif", fontSize: 11 };
  const line = { lineStyle: { color: color("line") } };
  const axis = { axisLine: line, axisTick: { show: false }, axisLabel: text, nameTextStyle: text, splitLine: line };
  return {
    color: color("series").split(" "),
    line: { lineStyle: { width: 1.5 } },
    categoryAxis: { ...axis, boundaryGap: false },
    valueAxis: { ...axis, axisLabel: { ...text, showMinLabel: true, hideOverlap: true } },
    legend: { textStyle: { ...text, color: color("text") }, pageTextStyle: text, pageIconColor: color("text"), pageIconSize: 10, inactiveColor: color("line") },
    tooltip: { confine: true, backgroundColor: color("card"), borderColor: color("line"), textStyle: { color: color("text"), fontSize: 12 } },
    dataZoom: { textStyle: text, borderColor: color("line"), brushSelect: false },
  };
}

/** @param {HTMLElement} element */
function draw(element) {
  const old = echarts.getInstanceByDom(element), zoom = old?.getOption().dataZoom?.[0];
  old?.dispose();
  const option = JSON.parse(element.nextElementSibling?.textContent ?? "");
  for (const series of option.series) {
    series.color = { "base": color("text"), "fill floor": color("faint") }[String(series.name)];
  }
  if (option.xAxis[0].type === "value") {
    Object.assign(option.xAxis[0], { splitLine: { show: false }, axisLabel: { showMinLabel: false, showMaxLabel: false } });
  }
  // Shared zoom, but each chart keeps its own legend and tooltip.
  for (const z of option.dataZoom ?? []) Object.assign(z, { start: zoom?.start, end: zoom?.end, zoomOnMouseWheel: "ctrl" });
  const chart = echarts.init(element, theme());
  chart.setOption(option);
  chart.on("datazoom", () => {
    const { start, end } = chart.getOption().dataZoom[0];
    for (const other of charts.filter(e => e !== element && e.dataset.group === element.dataset.group)) {
      echarts.getInstanceByDom(other).dispatchAction({ type: "dataZoom", start, end }, { silent: true });
    }
  });
}

const charts = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".chart"))];
if (echarts) {
  charts.forEach(draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => charts.forEach(draw));
  addEventListener("resize", () => charts.forEach(e => echarts.getInstanceByDom(e).resize()));
  // ECharts swallows every turn of the wheel, which would trap the page's scrolling.
  for (const e of charts) e.addEventListener("wheel", event => event.ctrlKey || event.stopPropagation(), { capture: true, passive: true });
}

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => navigator.clipboard.writeText(button.previousElementSibling?.textContent ?? "").then(
    () => { button.textContent = "Copied"; },
    () => { button.textContent = "Click the command and copy it"; }));
}
