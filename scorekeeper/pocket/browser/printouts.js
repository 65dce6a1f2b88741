// Shows a printout in the top document, since a phone's Print would crop a frame to one screen.
// The page beneath stays as it is, so that Back finds a form still filled in.
const shell = document.getElementById("shell");
const ownStyles = [...document.styleSheets];
let added = [];

function showShell(isShown) {
  shell.hidden = !isShown;
  for (const sheet of ownStyles) sheet.disabled = !isShown;
}

export async function showPrintout(page) {
  closePrintout();
  const links = [...page.querySelectorAll("link[rel=stylesheet]")];
  const scripts = [...page.scripts].map((script) => Object.assign(document.createElement("script"), { src: script.getAttribute("src") }));
  const content = [...page.body.children];
  const mine = (added = [...links, ...content, ...scripts]);
  document.head.append(...links);
  await Promise.all(links.map((link) => new Promise((done) => (link.onload = link.onerror = done))));
  if (mine !== added) return;
  showShell(false);
  document.body.append(...content, ...scripts);
}

export function closePrintout() {
  for (const element of added) element.remove();
  added = [];
  showShell(true);
}
