// Files that are dropped or picked. They are read here, and sent nowhere.

import { focusGame, showMessage } from "./widgets.js";

/** The game holds a file in memory more than once, and a page has little to spare. */
const MOST_MEGABYTES = 200;

async function read(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} is too large for the page, whose limit is ${MOST_MEGABYTES} MB.`);
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`);
  }
}

export function connectFiles(app) {
  async function open(files) {
    let contents;
    try {
      contents = await Promise.all(files.map(read));
    } catch (error) {
      return showMessage(error.message);
    }
    files.forEach((file, index) => app.add_file(file.name, contents[index]));
    app.open_files();
    focusGame();
  }

  const picker = document.getElementById("picker");
  document.getElementById("open").onclick = () => picker.click();
  picker.oncancel = focusGame;
  picker.onchange = async () => {
    await open([...picker.files]);
    // Or picking the same file again would be no change.
    picker.value = "";
  };

  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}
