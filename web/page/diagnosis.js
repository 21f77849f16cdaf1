// A capture's report and chart, with fields for what `hopstep diagnose` takes as flags.

import { paint, showPane } from "./widgets.js";

const pane = document.getElementById("diagnosis");
const form = pane.querySelector("form");
const problem = pane.querySelector(".problem");
const report = document.getElementById("report");
const chart = pane.querySelector("canvas");

export function showCapture(name) {
  pane.querySelector("h2").textContent = name;
  form.reset();
  showPane(pane);
}

export function showDiagnosis(text, rgba, width, height) {
  problem.textContent = "";
  report.textContent = text;
  chart.hidden = false;
  paint(chart, rgba, width, height);
}

export function showNoDiagnosis(why) {
  problem.textContent = why;
  report.textContent = "";
  chart.hidden = true;
}

export function connectDiagnosis(app) {
  form.onchange = () => app.diagnose(form.process.value, form.tickRate.value, form.refresh.value);
}
