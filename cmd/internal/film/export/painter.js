// Paints one picture on a canvas: character cells, and images over them. It knows nothing of where they come from.
/* exported Painter */
"use strict";

/**
 * @typedef {object} Look what a cell shows. Never change one: give the cell another.
 * @property {string} glyph empty in the second cell of a wide one
 * @property {number} ink as 0xRRGGBB
 * @property {number} paper
 * @property {boolean} [bold]
 * @property {boolean} [hides] whether it is in front of the pieces
 */

/**
 * @typedef {object} Piece a rectangle of an image, and its place in the picture's pixels
 * @property {CanvasImageSource} image
 * @property {number} fromX
 * @property {number} fromY
 * @property {number} width
 * @property {number} height
 * @property {number} x
 * @property {number} y
 */

/**
 * @typedef {object} Picture
 * @property {number} columns
 * @property {number} rows
 * @property {Look[]} cells row by row
 * @property {Piece[]} pieces from back to front
 * @property {number} cellWidth in the pixels that the pieces count in
 * @property {number} cellHeight
 */

/**
 * Painter fills a canvas with a picture, in the screen's own pixels. The page's
 * style must give the canvas both its width and its height, or an aspect-ratio.
 */
class Painter {
  // Fonts leave seams between these, so they are painted as rectangles.
  static #quadrants = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"; // an index has a bit for each quarter
  static #lowerEighths = "▁▂▃▄▅▆▇";
  static #leftEighths = "▏▎▍▌▋▊▉";
  static #shades = "░▒▓";
  static #arms = {
    north: "│╰╯└┘├┤┴┼┃┗┛┣┫┻╋║╚╝",
    south: "│╭╮┌┐├┤┬┼┃┏┓┣┫┳╋║╔╗",
    east: "─╭╰┌└├┬┴┼━┏┗┣┳┻╋═╔╚",
    west: "─╮╯┐┘┤┬┴┼━┓┛┫┳┻╋═╗╝",
    heavy: "━┃┏┓┗┛┣┫┳┻╋═║╔╗╚╝",
  };

  #screen;
  #text = Painter.#context(document.createElement("canvas"));
  #images = Painter.#context(document.createElement("canvas")); // composed unscaled, or tiles would show seams
  /** @type {Look[]} */
  #shown = [];
  /** @type {Picture | undefined} */
  #picture;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#screen = Painter.#context(canvas);
    new ResizeObserver(() => this.#picture && this.paint(this.#picture)).observe(canvas);
  }

  /**
   * @param {number} color
   * @returns {string}
   */
  static css(color) {
    return "#" + color.toString(16).padStart(6, "0");
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @returns {CanvasRenderingContext2D}
   */
  static #context(canvas) {
    const context = canvas.getContext("2d");
    if (!context) {
      throw new Error("the browser gives no canvas");
    }
    return context;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   * @returns {boolean} whether that was a change, which blanks the canvas
   */
  static #resize({ canvas }, width, height) {
    const changes = canvas.width !== width || canvas.height !== height;
    if (changes) {
      Object.assign(canvas, { width, height });
    }
    return changes;
  }

  /** @param {Picture} picture which is painted again whenever the canvas changes its size */
  paint(picture) {
    const screen = this.#screen;
    const box = screen.canvas.getBoundingClientRect();
    const width = Math.max(Math.round(box.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(box.height * devicePixelRatio), 1);
    Painter.#resize(screen, width, height);
    const isReshaped = picture.columns !== this.#picture?.columns || picture.cells.length !== this.#shown.length;
    if (Painter.#resize(this.#text, width, height) || isReshaped) {
      this.#shown = [];
    }
    this.#picture = picture;
    this.#paintCells(picture);
    screen.drawImage(this.#text.canvas, 0, 0);
    const isScaled = width !== picture.columns * picture.cellWidth || height !== picture.rows * picture.cellHeight;
    if (!isScaled && !picture.cells.some(({ hides }) => hides)) {
      Painter.#paintPieces(screen, picture.pieces); // which saves a phone two passes over every pixel
    } else if (picture.pieces.length > 0) {
      this.#compose(picture);
      screen.imageSmoothingQuality = "medium";
      screen.drawImage(this.#images.canvas, 0, 0, width, height);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Piece[]} pieces
   */
  static #paintPieces(context, pieces) {
    for (const { image, fromX, fromY, width, height, x, y } of pieces) {
      context.drawImage(image, fromX, fromY, width, height, x, y, width, height);
    }
  }

  /** @param {Picture} picture */
  #compose({ columns, rows, cells, cellWidth, cellHeight, pieces }) {
    Painter.#resize(this.#images, columns * cellWidth, rows * cellHeight);
    this.#images.clearRect(0, 0, columns * cellWidth, rows * cellHeight);
    Painter.#paintPieces(this.#images, pieces);
    for (let place = 0; place < cells.length; place++) {
      const [x, y] = [(place % columns) * cellWidth, Math.floor(place / columns) * cellHeight];
      if (cells[place].hides) {
        this.#images.clearRect(x, y, cellWidth, cellHeight);
      }
    }
  }

  /** @param {Picture} picture of which only the cells that changed are painted */
  #paintCells({ columns, rows, cells }) {
    const { width, height } = this.#text.canvas;
    const left = (/** @type {number} */ column) => Math.round((column * width) / columns);
    const top = (/** @type {number} */ row) => Math.round((row * height) / rows);
    const fontSize = Math.min(width / columns / 0.46, height / rows / 1.2); // a tall cell condenses its glyph
    const isWide = (/** @type {number} */ place) => (place + 1) % columns > 0 && cells[place + 1].glyph === "";
    for (let place = 0; place < cells.length; place++) {
      const span = isWide(place) ? 2 : 1;
      const last = place + span - 1;
      if (cells[place] !== this.#shown[place] || cells[last] !== this.#shown[last]) {
        const [column, row] = [place % columns, Math.floor(place / columns)];
        const box = new DOMRect(left(column), top(row), left(column + span) - left(column), top(row + 1) - top(row));
        this.#paintCell(cells[place], box, fontSize);
      }
      place = last;
    }
    this.#shown = cells.slice();
  }

  /**
   * @param {Look} look
   * @param {DOMRect} box
   * @param {number} fontSize
   */
  #paintCell({ glyph, ink, paper, bold }, box, fontSize) {
    const text = this.#text;
    text.fillStyle = Painter.css(paper);
    text.fillRect(box.x, box.y, box.width, box.height);
    text.fillStyle = Painter.css(ink);
    if (glyph.trim() === "" || this.#paintBlock(glyph, box) || this.#paintLines(glyph, box, fontSize)) {
      return;
    }
    text.save();
    text.beginPath();
    text.rect(box.x, box.y, box.width, box.height);
    text.clip();
    text.font = `${bold ? "bold " : ""}${fontSize}px "DejaVu Sans Mono", Menlo, Consolas, monospace`;
    text.textAlign = "center";
    text.fillText(glyph, box.x + box.width / 2, Math.round(box.y + box.height / 2 + 0.34 * fontSize), box.width);
    text.restore();
  }

  /**
   * @param {string} glyph
   * @param {DOMRect} box
   * @returns {boolean} whether the glyph is a block
   */
  #paintBlock(glyph, box) {
    /** @type {(left: number, top: number, right: number, bottom: number) => void} in eighths of the cell */
    const fill = (left, top, right, bottom) => {
      const [x0, x1] = [left, right].map((eighths) => Math.round((box.width * eighths) / 8));
      const [y0, y1] = [top, bottom].map((eighths) => Math.round((box.height * eighths) / 8));
      this.#text.fillRect(box.x + x0, box.y + y0, x1 - x0, y1 - y0);
    };
    if (Painter.#lowerEighths.includes(glyph)) {
      fill(0, 7 - Painter.#lowerEighths.indexOf(glyph), 8, 8);
    } else if (Painter.#leftEighths.includes(glyph)) {
      fill(0, 0, 1 + Painter.#leftEighths.indexOf(glyph), 8);
    } else if (Painter.#shades.includes(glyph)) {
      this.#text.globalAlpha = (1 + Painter.#shades.indexOf(glyph)) / 4;
      fill(0, 0, 8, 8);
      this.#text.globalAlpha = 1;
    } else if (Painter.#quadrants.includes(glyph)) {
      for (const quarter of [0, 1, 2, 3].filter((bit) => (Painter.#quadrants.indexOf(glyph) >> bit) & 1)) {
        const [left, top] = [4 * (quarter & 1), 4 * (quarter >> 1)];
        fill(left, top, left + 4, top + 4);
      }
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {string} glyph
   * @param {DOMRect} box
   * @param {number} fontSize
   * @returns {boolean} whether the glyph is made of lines from the middle of the cell to its sides
   */
  #paintLines(glyph, box, fontSize) {
    const [north, south, east, west, heavy] = Object.values(Painter.#arms).map((glyphs) => glyphs.includes(glyph));
    const stroke = Math.max(Math.round(fontSize / 14), 1) * (heavy ? 2 : 1);
    const x = box.x + Math.floor((box.width - stroke) / 2);
    const y = box.y + Math.floor((box.height - stroke) / 2);
    if (north || south) {
      const top = north ? box.top : y;
      this.#text.fillRect(x, top, stroke, (south ? box.bottom : y + stroke) - top);
    }
    if (east || west) {
      const left = west ? box.left : x;
      this.#text.fillRect(left, y, (east ? box.right : x + stroke) - left, stroke);
    }
    return north || south || east || west;
  }
}
