// Shows a stream in as much of the page as it is given, with cells of whole pixels of the screen.
/// <reference path="stream.js" />
/* global Painter, Stream */
/* exported View */
"use strict";

/** @typedef {{columns: number, rows: number, cellWidth: number, cellHeight: number}} Size */

class View {
  static #fewest = { columns: 60, rows: 20 }; // that the game plays in
  static #usual = { columns: 120, rows: 31 }; // that the sea is made for
  static #most = { columns: 320, rows: 100 }; // that the host draws
  static #readable = 8; // CSS pixels across a cell
  static #mostPixels = 4096 * 2400; // that the host paints images for

  /** @type {Size} */
  size;
  #canvas;
  #painter;
  #stream = new Stream();
  /** @type {Picture | undefined} which waits for the next frame of the screen */
  #next;

  /**
   * @param {HTMLElement} area
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} resized
   */
  constructor(area, canvas, resized) {
    this.#canvas = canvas;
    this.#painter = new Painter(canvas);
    this.size = this.#fit(area);
    const refit = () => {
      const before = JSON.stringify(this.size);
      this.size = this.#fit(area);
      if (JSON.stringify(this.size) !== before) {
        resized();
      }
    };
    new ResizeObserver(refit).observe(area);
    addEventListener("resize", refit); // as on moving to a finer screen
  }

  /** Restart forgets the stream, but leaves its last picture up. */
  restart() {
    this.#stream = new Stream();
  }

  /** @param {Uint8Array<ArrayBuffer>} output whose picture is painted next, unless a newer one is ready by then */
  async write(output) {
    this.#stream.write(output);
    const picture = await this.#stream.picture(this.size);
    if (!this.#next) {
      requestAnimationFrame(() => this.#paint());
    }
    this.#next = picture;
  }

  /**
   * @param {MouseEvent} event
   * @returns {string} the column and the row under it, as a terminal reports them
   */
  cellAt({ clientX, clientY }) {
    const { x, y, width, height } = this.#canvas.getBoundingClientRect();
    const column = Math.floor(((clientX - x) / width) * this.size.columns);
    const row = Math.floor(((clientY - y) / height) * this.size.rows);
    return `${column + 1};${row + 1}`;
  }

  #paint() {
    if (this.#next) {
      this.#painter.paint(this.#next);
      const { cells, columns } = this.#next;
      const text = cells.map(({ glyph }, place) => (place % columns > 0 ? glyph : "\n" + glyph)).join("");
      if (text !== this.#canvas.textContent) {
        this.#canvas.textContent = text; // for those who cannot see the picture
      }
    }
    this.#next = undefined;
  }

  /**
   * @param {HTMLElement} area
   * @returns {Size} of the canvas, which it puts in the middle
   */
  #fit(area) {
    const box = area.getBoundingClientRect();
    const scale = Math.min(devicePixelRatio, Math.sqrt(View.#mostPixels / (box.width * box.height)));
    const [width, height] = [box.width * scale, box.height * scale];
    const widthFor = (/** @type {{columns: number, rows: number}} */ { columns, rows }) =>
      Math.min(width / columns, height / rows / 2);
    const wanted = Math.max(widthFor(View.#usual), View.#readable * scale);
    const cellWidth = Math.max(Math.floor(Math.min(wanted, widthFor(View.#fewest))), 1);
    // Where a phone is too narrow for that, its letters at least are tall.
    const tall = Math.min(2 * View.#readable * scale, 2.6 * cellWidth, height / View.#fewest.rows);
    const cellHeight = Math.max(2 * cellWidth, Math.floor(tall));
    const columns = Math.min(Math.floor(width / cellWidth), View.#most.columns);
    const rows = Math.min(Math.floor(height / cellHeight), View.#most.rows);
    const css = (/** @type {number} */ pixels) => `${Math.floor(pixels) / scale}px`;
    Object.assign(this.#canvas.style, {
      left: css((width - columns * cellWidth) / 2),
      top: css((height - rows * cellHeight) / 2),
      width: css(columns * cellWidth),
      height: css(rows * cellHeight),
    });
    return { columns, rows, cellWidth, cellHeight };
  }
}
