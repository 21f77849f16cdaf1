// Choosing a level, downloading and sharing. Each gives the keys back to the game afterwards.

import { page } from "./page.js";
import { focusGame } from "./widgets.js";

export function connectToolbar(app) {
  const levels = document.getElementById("levels");
  levels.onchange = () => {
    app.choose_level(levels.value);
    focusGame();
  };

  const downloads = document.getElementById("downloads");
  for (const button of downloads.children) {
    button.onclick = () => {
      downloads.hidePopover();
      if (button.dataset.engine) app.export(button.dataset.engine);
      else app.save();
      focusGame();
    };
  }

  document.getElementById("share").onclick = async () => {
    focusGame();
    const fragment = app.link();
    if (!fragment) return;
    history.replaceState(null, "", `#${fragment}`);
    if (await page.copy(location.href)) app.notify("Copied a link to this level, tuning and view");
  };
}
