// Makes the SVG of a picture page into a PNG, which a phone can send or save. The server draws it; see templates/pictures.
import { reportFailure } from "./actions.js";
import { byId, make } from "./dom.js";
import { request } from "./page.js";
import { setTrouble } from "./trouble.js";

let isBusy = false;

// The server cannot know how wide this phone's fonts are.
function shrinkLongLines(drawing) {
  for (const line of drawing.querySelectorAll("text[data-width]")) {
    const tooWide = line.getComputedTextLength() / line.dataset.width;
    if (tooWide > 1) line.setAttribute("font-size", line.getAttribute("font-size") / tooWide);
  }
}

// Resolves to a data: address.
async function pngOf(drawing) {
  const { width, height } = drawing.viewBox.baseVal;
  const source = encodeURIComponent(new XMLSerializer().serializeToString(drawing));
  const image = make("img", { src: `data:image/svg+xml,${source}` });
  await image.decode();
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/png");
}

function fileOf(png, name) {
  const bytes = Uint8Array.from(atob(png.split(",")[1]), (letter) => letter.charCodeAt(0));
  return new File([bytes], name, { type: "image/png" });
}

// Puts the PNG in the drawing's place, and shows the buttons that this browser can use.
async function develop(picture) {
  const drawing = picture.querySelector(".drawing");
  shrinkLongLines(drawing);
  const png = await pngOf(drawing);
  const file = fileOf(png, `${drawing.dataset.name}.png`);
  const image = make("img", { src: png, alt: drawing.getAttribute("aria-label") });
  await image.decode();
  drawing.replaceWith(image);

  // On plain http there is no share sheet.
  const canSend = Boolean(navigator.canShare?.({ files: [file] }));
  const send = picture.querySelector("[data-send]");
  send.hidden = !canSend;
  // If the sheet is closed or refused, the picture is still there to be saved.
  send.addEventListener("click", () => navigator.share({ files: [file] }).catch(() => {}));
  const save = picture.querySelector("[data-save]");
  Object.assign(save, { href: URL.createObjectURL(file), download: file.name, hidden: false });
  save.classList.toggle("primary", !canSend);
  picture.querySelector(".how").hidden = canSend || !matchMedia("(pointer: coarse)").matches;
}

async function showInDialog(picture) {
  const dialog = make("dialog", { ariaLabel: "Share" }, picture);
  picture.querySelector("[data-close]").hidden = false;
  dialog.addEventListener("close", () => {
    URL.revokeObjectURL(picture.querySelector("[data-save]").href);
    dialog.remove();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("[data-close]")) dialog.close();
  });
  document.body.append(dialog);
  await new Promise((done) => Object.assign(picture.querySelector("link"), { onload: done, onerror: done }));
  dialog.showModal();
}

// Shows the picture at this address over the page, and opens the share sheet if there is one.
export async function sharePicture(address) {
  if (isBusy) return;
  isBusy = true;
  try {
    const { page } = await request(address);
    const picture = document.adoptNode(page.getElementById("picture"));
    setTrouble("action", null);
    await showInDialog(picture);
    await develop(picture);
    picture.querySelector("[data-send]:not([hidden])")?.click();
  } catch (error) {
    reportFailure(error);
  } finally {
    isBusy = false;
  }
}

if (byId("picture")) develop(byId("picture"));
