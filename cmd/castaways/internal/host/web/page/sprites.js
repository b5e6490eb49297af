// Keeps a stream's images and their places, by the commands that tui/kitty/brief.go describes.
/// <reference path="../../../../../internal/film/export/painter.js" />
/* exported Sprites */
"use strict";

/** @typedef {{x: number, y: number, z: number, part: number[]}} Placement which is never changed */
/** @typedef {{bitmap?: ImageBitmap, placements: Map<number, Placement>}} Sprite */

class Sprites {
  static #kinds = ["place", "placePart", "nudge", "remove", "upload", "free", "removeAll"];

  /** @type {Map<number, Sprite>} */
  #byID = new Map();
  /** @type {Promise<unknown>} settles when all that is uploaded so far is decoded */
  #decoded = Promise.resolve();

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes which begin with the length of a run of commands
   * @returns {Uint8Array<ArrayBuffer>} what follows that run
   */
  obey(bytes) {
    let at = 0;
    const next = () => {
      let [zigzag, shift] = [0, 0];
      do {
        zigzag |= (bytes[at] & 0x7f) << shift;
        shift += 7;
      } while (bytes[at++] >= 0x80);
      return (zigzag >>> 1) ^ -(zigzag & 1);
    };
    const end = next() + at;
    while (at < end) {
      const [head, id] = [next(), next()];
      const [kind, number, placements] = [Sprites.#kinds[head % 8], head >> 3, this.#byID.get(id)?.placements];
      if (kind === "place" || kind === "placePart" || kind === "nudge") {
        const { x, y, z } = placements?.get(number) ?? { x: 0, y: 0, z: 0 };
        const first = next();
        const down = kind === "nudge" ? Math.round(first / 11) : next();
        const moved = { x: x + first - (kind === "nudge" ? 11 * down : 0), y: y + down, z: z + next() };
        placements?.set(number, { ...moved, part: kind === "placePart" ? [next(), next(), next(), next()] : [] });
      } else if (kind === "remove") {
        placements?.delete(number);
      } else if (kind === "upload") {
        const length = next();
        this.#decode(id, bytes.subarray(at, (at += length)));
      } else if (kind === "free") {
        this.#byID.delete(id);
      } else {
        this.#byID.forEach((sprite) => sprite.placements.clear());
      }
    }
    return bytes.subarray(end);
  }

  /** @returns {Promise<Piece[]>} those that are placed now, once they are decoded */
  async pieces() {
    /** @type {{sprite: Sprite, placement: Placement}[]} */
    const placed = [];
    this.#byID.forEach((sprite) => sprite.placements.forEach((placement) => placed.push({ sprite, placement })));
    placed.sort((a, b) => a.placement.z - b.placement.z);
    await this.#decoded;
    return placed.flatMap(({ sprite: { bitmap: image }, placement: { x, y, part } }) => {
      const [fromX = 0, fromY = 0, width = image?.width ?? 0, height = image?.height ?? 0] = part;
      return image ? [{ image, fromX, fromY, width, height, x, y }] : [];
    });
  }

  /**
   * @param {number} id
   * @param {Uint8Array<ArrayBuffer>} file
   */
  #decode(id, file) {
    /** @type {Sprite} */
    const sprite = { placements: new Map() };
    this.#byID.set(id, sprite);
    const decoding = createImageBitmap(new Blob([file])).then((bitmap) => (sprite.bitmap = bitmap));
    this.#decoded = Promise.allSettled([this.#decoded, decoding]).then(() => {});
  }
}
