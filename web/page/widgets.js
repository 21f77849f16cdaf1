// What several parts of the page use. Text is only ever set as `textContent`, so it stays text.

const message = document.getElementById("message");

export function focusGame() {
  document.getElementById("game").focus();
}

/** Stays until it is closed. */
export function showMessage(text) {
  message.querySelector("p").textContent = text;
  message.hidden = false;
}

/** Shows one side pane, or with `null` none. */
export function showPane(pane) {
  for (const each of document.querySelectorAll("aside")) each.hidden = each !== pane;
}

export function paint(canvas, rgba, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).putImageData(new ImageData(rgba, width, height), 0, 0);
}

message.querySelector("button").onclick = () => {
  message.hidden = true;
  focusGame();
};

for (const button of document.querySelectorAll("aside .close")) {
  button.onclick = () => {
    focusGame();
    showPane(null);
  };
}
