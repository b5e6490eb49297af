// Finds the text of a page that is cut off, too small or too faint.
/* exported unreadable */
"use strict";

const leastPixels = 9;
const leastContrast = 4.5; // WCAG's, for ordinary text

/**
 * @param {string} color as rgb() or rgba()
 * @returns {number} its relative luminance
 */
function luminance(color) {
  const [r, g, b] = (color.match(/[\d.]+/g) ?? []).map((channel) => (Number(channel) / 255) ** 2.2);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/**
 * @param {Element | null} element
 * @returns {string} the colour behind it. A printer leaves out backgrounds unless the page insists.
 */
function behind(element) {
  if (!element) {
    return "rgb(255, 255, 255)";
  }
  const { backgroundColor, printColorAdjust } = getComputedStyle(element);
  const shows = backgroundColor.startsWith("rgb(") && (printColorAdjust === "exact" || !matchMedia("print").matches);
  return shows ? backgroundColor : behind(element.parentElement);
}

/**
 * @param {Element} element
 * @param {DOMRect} box of its text
 * @returns {string | undefined}
 */
function faultOf(element, box) {
  const style = getComputedStyle(element);
  const isDrawn = element instanceof SVGGraphicsElement;
  const scale = isDrawn ? Math.hypot(element.getScreenCTM()?.a ?? 0, element.getScreenCTM()?.b ?? 0) : 1;
  const [ink, paper] = [isDrawn ? style.fill : style.color, behind(element)].map((color) => luminance(color) + 0.05);
  const frame = (element.closest("button, figure") ?? document.documentElement).getBoundingClientRect();
  const scrolls = element.closest(".scroll") && !matchMedia("print").matches;
  if (!scrolls && (box.left < frame.left - 1 || box.right > frame.right + 1)) {
    return "cut";
  }
  if (parseFloat(style.fontSize) * scale < leastPixels) {
    return "small";
  }
  return Math.max(ink / paper, paper / ink) < leastContrast ? "faint" : undefined;
}

/** @returns {string[]} */
function unreadable() {
  const faults = getComputedStyle(document.documentElement).colorScheme === "normal" ? ["no color-scheme"] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text?.parentElement; text = texts.nextNode()) {
    const range = document.createRange();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const fault = box.width > 0 && text.textContent?.trim() && faultOf(text.parentElement, box);
    if (fault) {
      faults.push(`${fault}: ${text.textContent}`);
    }
  }
  return faults;
}
