// On the home page: points out games that still have taps waiting on this phone.
"use strict";

function noticeOfWaitingTaps(key) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const taps = JSON.parse(localStorage.getItem(key)).taps.map((tap) => tap.text).join(", ");
  const notice = make("div", { className: "notice bad" });
  const open = make("a", { className: "button", href: `/games/${encodeURIComponent(key.split(":")[1])}`, textContent: "Open that game" });
  const discard = make("button", { textContent: "Discard them" });
  discard.addEventListener("click", () => {
    localStorage.removeItem(key);
    notice.remove();
  });
  notice.append(make("p", { textContent: `This phone holds taps that are not yet saved: ${taps}.` }), open, " ", discard);
  return notice;
}

try {
  document.querySelector("h1").after(...Object.keys(localStorage).filter((key) => key.startsWith("scorekeeper:")).map(noticeOfWaitingTaps));
} catch {
  // A browser that refuses storage has nothing waiting in it.
}
