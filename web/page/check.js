// Starts the game if this browser can run it, and says why not otherwise. Old browsers have to be
// able to read this file, so it is written in old JavaScript.
(function () {
  // The smallest module with a vector instruction in it.
  var SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  var cover = document.getElementById("cover");
  var hasStopped = false;

  function stop(why) {
    // Later errors only follow from the first.
    if (hasStopped) return;
    hasStopped = true;
    cover.querySelector("p").textContent = why;
    cover.querySelector("progress").hidden = true;
    cover.hidden = false;
  }

  function stopForError(message) {
    stop("hopstep has stopped. Reload the page to go on with your stored work.\n\n" + message);
  }

  function missingFeature() {
    if (typeof WebAssembly !== "object") return "WebAssembly";
    if (!WebAssembly.validate(new Uint8Array(SIMD))) return "WebAssembly SIMD";
    if (!("popover" in HTMLElement.prototype)) return "popover menus";
  }

  if (missingFeature()) {
    stop("hopstep needs " + missingFeature() + ", which this browser lacks or has switched off. " +
      "Use Chrome or Edge 114, Firefox 125, Safari 17, or anything newer.");
  } else if (location.protocol === "file:") {
    stop("A browser runs hopstep only from a web server. In this folder, run\n" +
      "python3 -m http.server --bind 127.0.0.1\nand open the address that it prints.");
  } else {
    addEventListener("error", function (event) { stopForError(event.message); });
    addEventListener("unhandledrejection", function (event) { stopForError(event.reason); });
    var script = document.createElement("script");
    script.type = "module";
    script.src = "main.js";
    script.onerror = function () { stopForError("Part of the page could not be downloaded."); };
    document.head.appendChild(script);
  }
})();
