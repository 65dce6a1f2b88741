// Hands a file to the user: by the phone's share sheet, or else as a download.
import { remark } from "./cover.js";

// Resolves to whether the file went.
export async function handOver(file) {
  // A computer's share sheet has no way to simply save.
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      // Chrome shares only some kinds of file, and does not say which until it is asked to.
      if (["AbortError", "InvalidStateError"].includes(error.name)) return false;
    }
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  remark(`Look for ${file.name} in your downloads.`);
  return true;
}
