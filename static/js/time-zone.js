// A new group takes this phone's time zone, so that an evening game gets that evening's date wherever the server is.
addEventListener("formdata", ({ formData, target }) => {
  if (!target.matches("#new-game, [data-makes-a-group]")) return;
  formData.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
}, true);
