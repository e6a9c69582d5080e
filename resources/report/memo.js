"use strict";
// Fonts differ between computers, so only the browser can tell what size of type fills one page.
const PAGE_HEIGHT = 245 * 96 / 25.4;
const LARGEST_TYPE = 14;
const SMALLEST_TYPE = 9;
const root = document.documentElement;

root.classList.add("measuring");
for (let size = LARGEST_TYPE; size >= SMALLEST_TYPE; size -= 0.25) {
  root.style.setProperty("--type", `${size}px`);
  if (document.body.offsetHeight <= PAGE_HEIGHT) break;
}
root.classList.remove("measuring");
