// The page shown in place of a PDF. It touches only its own elements.
// It is no module, since the pocket edition runs it many times in one document. The braces keep its names to itself.
"use strict";

{
  const PIXELS_IN_A_MM = 96 / 25.4;
  // That of .page in printout.css, and a pixel for rounding.
  const PAGE_HEIGHT = 240 * PIXELS_IN_A_MM + 1;
  const STEP = 0.02;
  // What may run to more pages is still shrunk a little, if that saves one.
  const MOST_SCALE = { onePage: 2, otherwise: 1.2 };

  // As for a PDF, what is too long is laid out larger and shrunk.
  function fitToOnePage(sheet) {
    const area = sheet.querySelector(".print-area");
    const most = "onePage" in sheet.dataset ? MOST_SCALE.onePage : MOST_SCALE.otherwise;
    area.classList.add("fitted");
    for (let scale = 1; scale < most + STEP / 2; scale += STEP) {
      area.style.setProperty("--scale", scale);
      const height = area.firstElementChild.offsetHeight / scale;
      if (height <= PAGE_HEIGHT) return area.style.setProperty("--height", `${height}px`);
    }
    area.classList.remove("fitted");
  }

  // A transform, since `zoom` would stop at the browser's smallest font and break the lines elsewhere.
  function scaleToScreen(preview) {
    const { offsetWidth: width, offsetHeight: height } = preview.firstElementChild;
    const rescale = () => preview.style.setProperty("--view", preview.clientWidth / width);
    preview.style.setProperty("--shape", width / height);
    preview.classList.add("scaled");
    rescale();
    new ResizeObserver(rescale).observe(preview);
  }

  document.querySelectorAll(".preview .sheet").forEach(fitToOnePage);
  scaleToScreen(document.querySelector(".preview"));

  // An app on the home screen has no Print or Back of its own.
  document.getElementById("without-scripts").hidden = true;
  Object.assign(document.getElementById("print"), { hidden: false, onclick: () => print() });
  document.getElementById("back").onclick = (event) => {
    if (history.length < 2) return;
    event.preventDefault();
    history.back();
  };
}
