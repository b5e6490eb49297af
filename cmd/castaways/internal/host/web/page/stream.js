// Turns a guest's stream into pictures. It knows only what the packages terminal and kitty write.
/// <reference path="../../../../../internal/film/export/painter.js" />
/* exported Stream */
"use strict";

/**
 * @typedef {object} Sprite an uploaded image
 * @property {ImageBitmap} [bitmap] once it is decoded
 * @property {Map<string, Record<string, number>>} placements by number: the keys of each, with left and top
 */

class Stream {
  // A control sequence, a command for an image, any other string, or text.
  // eslint-disable-next-line no-control-regex
  static #tokens = /\x1b\[([^@-~]*)([@-~])|\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\|\x1b\][^\x1b]*\x1b\\|([^\0-\x1f]+)/g;
  // After any glyph but these narrow ones the cursor is moved, so such a glyph is all the rest of its text.
  static #glyphs = /[ -\u07ff─-▟](?!\p{M}|\u200d)|.+/gsu;
  static #wide = /\p{Emoji_Presentation}|\ufe0f|[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/u;
  static #plain = { ink: 0xe4e4e4, paper: 0x121212, bold: false, reverse: false };
  static #blank = { ...Stream.#plain, glyph: " " };

  /** @type {Look[][]} */
  #rows = [];
  #column = 0;
  #row = 0;
  #pen = { ...Stream.#plain };
  /** @type {Map<string, Sprite>} */
  #sprites = new Map();
  #upload = { id: "", data: "" };
  /** @type {Promise<unknown>} settles when all that is uploaded so far is decoded */
  #decoded = Promise.resolve();

  /**
   * Takes whole sequences, as every message of the host is.
   * @param {string} output
   */
  write(output) {
    for (const [, parameters, final, keys, data, text] of output.matchAll(Stream.#tokens)) {
      if (final) {
        this.#control(parameters.split(";").map(Number), final);
      } else if (keys) {
        this.#command(Object.fromEntries(keys.split(",").map((pair) => pair.split("="))), data);
      } else if (text) {
        text.match(Stream.#glyphs)?.forEach((glyph) => this.#print(glyph));
      }
    }
  }

  /**
   * @param {{columns: number, rows: number, cellWidth: number, cellHeight: number}} size
   * @returns {Promise<Picture>} the picture as it is now, once its images are decoded
   */
  async picture({ columns, rows, cellWidth, cellHeight }) {
    const cells = [];
    for (let place = 0; place < columns * rows; place++) {
      cells.push(this.#rows[Math.floor(place / columns)]?.[place % columns] ?? Stream.#blank);
    }
    const placed = [...this.#sprites.values()].flatMap((sprite) =>
      Array.from(sprite.placements.values(), (keys) => ({ sprite, keys })),
    );
    await this.#decoded;
    const pieces = [];
    for (const { sprite, keys } of placed.sort((a, b) => a.keys.z - b.keys.z)) {
      const [image, { column, row, X, Y, x = 0, y = 0, w, h }] = [sprite.bitmap, keys];
      if (image) {
        const part = { fromX: x, fromY: y, width: w ?? image.width, height: h ?? image.height };
        pieces.push({ image, ...part, x: column * cellWidth + X, y: row * cellHeight + Y });
      }
    }
    return { columns, rows, cellWidth, cellHeight, cells, pieces };
  }

  /** @param {string} glyph */
  #print(glyph) {
    const { ink, paper, bold, reverse } = this.#pen;
    const look = reverse ? { glyph, ink: paper, paper: ink, bold } : { glyph, ink, paper, bold };
    const row = (this.#rows[this.#row] ??= []);
    row[this.#column++] = look;
    if (Stream.#wide.test(glyph)) {
      row[this.#column++] = { ...look, glyph: "" };
    }
  }

  /**
   * @param {number[]} numbers
   * @param {string} final
   */
  #control(numbers, final) {
    if (final === "H") {
      [this.#row, this.#column] = [(numbers[0] || 1) - 1, (numbers[1] || 1) - 1];
    } else if (final === "C") {
      this.#column += numbers[0];
    } else if (final === "J") {
      this.#rows = [];
    } else if (final === "m") {
      this.#setPen(numbers);
    }
  }

  /** @param {number[]} codes */
  #setPen(codes) {
    while (codes.length > 0) {
      const [code] = codes.splice(0, 1);
      const layer = code < 40 ? "ink" : "paper";
      if (code === 0) {
        this.#pen = { ...Stream.#plain };
      } else if (code === 1 || code === 7) {
        this.#pen[code === 1 ? "bold" : "reverse"] = true;
      } else if (code % 10 === 9) {
        this.#pen[layer] = Stream.#plain[layer];
      } else {
        const channels = codes.shift() === 2 ? codes.splice(0, 3) : Stream.#indexed(codes.splice(0, 1)[0]);
        this.#pen[layer] = channels.reduce((color, channel) => (color << 8) | channel);
      }
    }
  }

  /**
   * @param {number} index of xterm's cube or greys, which is shorter where it is exact
   * @returns {number[]} red, green and blue
   */
  static #indexed(index) {
    const [firstOfCube, firstGrey, levels] = [16, 232, [0, 95, 135, 175, 215, 255]];
    return [36, 6, 1].map((step) =>
      index >= firstGrey ? 8 + 10 * (index - firstGrey) : levels[Math.floor((index - firstOfCube) / step) % 6],
    );
  }

  /**
   * @param {Record<string, string>} keys
   * @param {string} data
   */
  #command(keys, data) {
    const placements = this.#sprites.get(keys.i)?.placements;
    if (keys.a === "p") {
      const numbers = Object.fromEntries(Object.entries(keys).map(([key, value]) => [key, Number(value)]));
      placements?.set(keys.p, { ...numbers, column: this.#column, row: this.#row });
    } else if (keys.d === "A") {
      this.#sprites.forEach((sprite) => sprite.placements.clear());
    } else if (keys.a === "d") {
      placements?.delete(keys.p);
    } else if (keys.m === undefined) {
      this.#sprites.delete(keys.i);
    } else {
      this.#upload = keys.i ? { id: keys.i, data } : { id: this.#upload.id, data: this.#upload.data + data };
      if (keys.m === "0") {
        this.#decoded = Promise.allSettled([this.#decoded, this.#decode(this.#upload)]).then(() => {});
      }
    }
  }

  /** @param {{id: string, data: string}} upload a PNG in base64 */
  async #decode({ id, data }) {
    /** @type {Sprite} */
    const sprite = { placements: new Map() };
    this.#sprites.set(id, sprite);
    const letters = atob(data);
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) {
      bytes[i] = letters.charCodeAt(i);
    }
    sprite.bitmap = await createImageBitmap(new Blob([bytes], { type: "image/png" }));
  }
}
