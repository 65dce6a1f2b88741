// Makes an empty frame into the page that Python drew. Only written HTML runs its scripts as a served page does.
if (frameElement?.furnish) document.write(frameElement.furnish());
else location.replace("./");
