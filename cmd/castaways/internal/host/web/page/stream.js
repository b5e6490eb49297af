// Turns a guest's stream into pictures. It knows only what the package terminal writes.
/// <reference path="sprites.js" />
/* global Sprites */
/* exported Stream */
"use strict";

class Stream {
  static #commandsFollow = 1; // the byte
  // A control sequence, a string, or text.
  // eslint-disable-next-line no-control-regex
  static #tokens = /\x1b\[([^@-~]*)([@-~])|\x1b\][^\x1b]*\x1b\\|([^\0-\x1f]+)/g;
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
  #sprites = new Sprites();

  /** @param {Uint8Array<ArrayBuffer>} output whole sequences and commands, as every message of the host is */
  write(output) {
    while (output.length > 0) {
      const found = output.indexOf(Stream.#commandsFollow);
      const length = found < 0 ? output.length : found;
      this.#writeText(new TextDecoder().decode(output.subarray(0, length)));
      output = this.#sprites.obey(output.subarray(length + 1));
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
    return { columns, rows, cellWidth, cellHeight, cells, pieces: await this.#sprites.pieces() };
  }

  /** @param {string} output */
  #writeText(output) {
    for (const [, parameters, final, text] of output.matchAll(Stream.#tokens)) {
      if (final) {
        this.#control(parameters.split(";").map(Number), final);
      }
      text?.match(Stream.#glyphs)?.forEach((glyph) => this.#print(glyph));
    }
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
}
