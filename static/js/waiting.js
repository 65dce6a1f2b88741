// On the home page: points out games that still have taps waiting on this phone.
"use strict";

try {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith("scorekeeper:"))) {
    const notice = Object.assign(document.createElement("p"), { className: "notice bad" });
    const link = Object.assign(document.createElement("a"), { href: `/games/${encodeURIComponent(key.split(":")[1])}`, textContent: "Open that game" });
    notice.append("This phone holds taps that are not yet saved. ", link);
    document.querySelector("h1").after(notice);
  }
} catch {
  // A browser that refuses storage has nothing waiting in it.
}
