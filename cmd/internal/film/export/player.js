// Plays an animation, which animation.go describes. It knows nothing of any game.
/// <reference path="painter.js" />
/* global Painter */
"use strict";

/**
 * @typedef {{picture: number, label: string, color: number}} Mark
 * @typedef {object} Reel
 * @property {number} columns
 * @property {number} rows
 * @property {number} pictures
 * @property {number} perSecond
 * @property {boolean} turns
 * @property {string} notice
 * @property {number} first
 * @property {number} step
 * @property {number} last
 * @property {Mark[]} marks
 * @property {Look[]} looks
 * @property {string} changes
 */

const picturesPerKeyframe = 128;
const seekSeconds = 5;
const markSeconds = 2; // how long a big moment keeps its caption

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page lacks #${id}`);
  }
  return found;
}

/**
 * @param {string} base64
 * @returns {Promise<Uint8Array>}
 */
async function unpack(base64) {
  const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/**
 * @param {Uint8Array} bytes
 * @returns {Uint32Array} the unsigned varints in them
 */
function varints(bytes) {
  const numbers = new Uint32Array(bytes.length);
  let count = 0;
  let shift = 0;
  for (const byte of bytes) {
    numbers[count] |= (byte & 0x7f) << shift;
    shift += 7;
    if (byte < 0x80) {
      count++;
      shift = 0;
    }
  }
  return numbers.subarray(0, count);
}

/** Film finds the cells of any picture, from the keyframe before it. A cell is 1 + an index in the looks. */
class Film {
  /**
   * @param {Reel} animation
   * @param {Uint32Array} numbers
   */
  constructor(animation, numbers) {
    const changes = (numbers.length - animation.pictures) / 2;
    this.skips = numbers.subarray(animation.pictures, animation.pictures + changes);
    this.choices = numbers.subarray(animation.pictures + changes);
    this.starts = new Uint32Array(animation.pictures + 1);
    this.cells = new Uint32Array(animation.columns * animation.rows);
    /** @type {Uint32Array[]} */
    this.keyframes = [];
    for (let picture = 0; picture < animation.pictures; picture++) {
      this.starts[picture + 1] = this.starts[picture] + numbers[picture];
      this.apply(picture);
      if (picture % picturesPerKeyframe === 0) {
        this.keyframes.push(this.cells.slice());
      }
    }
  }

  /** @param {number} picture */
  apply(picture) {
    let place = 0;
    for (let change = this.starts[picture]; change < this.starts[picture + 1]; change++, place++) {
      place += this.skips[change];
      this.cells[place] = this.choices[change] || this.keyframes[0][place];
    }
  }

  /**
   * @param {number} picture
   * @returns {Uint32Array}
   */
  cellsOf(picture) {
    const keyframe = Math.floor(picture / picturesPerKeyframe);
    this.cells.set(this.keyframes[keyframe]);
    for (let next = keyframe * picturesPerKeyframe + 1; next <= picture; next++) {
      this.apply(next);
    }
    return this.cells;
  }
}

/** Player ties a film to the page's controls. */
class Player {
  /**
   * @param {Reel} animation
   * @param {Film} film
   */
  constructor(animation, film) {
    this.animation = animation;
    this.film = film;
    this.painter = new Painter(element("picture", HTMLCanvasElement));
    this.root = element("player", HTMLElement);
    this.slider = element("seek", HTMLInputElement);
    this.end = animation.pictures - 1;
    this.position = 0; // in pictures, with a fraction
    this.painted = -1;
    this.request = 0; // for the next frame, while it plays
    this.slider.max = String(this.end);
  }

  /** @param {number} position */
  seek(position) {
    this.position = Math.max(0, Math.min(position, this.end));
    const picture = Math.floor(this.position);
    if (picture === this.painted) {
      return;
    }
    this.painted = picture;
    const cells = this.film.cellsOf(picture);
    const { columns, rows, looks } = this.animation;
    const shown = Array.from(cells, (cell) => looks[cell - 1]);
    this.painter.paint({ columns, rows, cells: shown, pieces: [], cellWidth: 1, cellHeight: 1 });
    const topRow = shown.slice(0, columns).map((look) => look.glyph);
    element("headline", HTMLElement).textContent = topRow.join("").replace(/[▀▄█]/g, "");
    this.slider.value = String(picture);
    const prefix = this.animation.turns ? "turn " : "";
    element("time", HTMLElement).textContent = `${prefix}${this.label(picture)} / ${this.label(this.end)}`;
    const mark = this.animation.marks.filter((m) => m.picture <= picture).at(-1);
    const isRecent = mark && picture - mark.picture < markSeconds * this.animation.perSecond;
    element("moment", HTMLElement).textContent = isRecent ? mark.label : "";
  }

  /**
   * @param {number} picture
   * @returns {string}
   */
  label(picture) {
    const { first, step, last, perSecond, turns } = this.animation;
    const frame = Math.min(first + picture * step, last);
    const seconds = Math.floor(frame / step / perSecond);
    return turns ? String(frame) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    element("play", HTMLElement).textContent = this.root.dataset.play ?? "";
  }

  play() {
    if (this.position >= this.end) {
      this.seek(0);
    }
    element("play", HTMLElement).textContent = this.root.dataset.pause ?? "";
    const speed = element("speed", HTMLSelectElement);
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const seconds = Math.min((now - before) / 1000, 0.25); // a hidden tab stands still
      before = now;
      this.request = requestAnimationFrame(advance);
      this.seek(this.position + seconds * this.animation.perSecond * Number(speed.value));
      if (this.position >= this.end) {
        this.pause();
      }
    };
    advance();
  }

  toggle() {
    if (this.request) {
      this.pause();
    } else {
      this.play();
    }
  }

  /** @param {number} pictures */
  step(pictures) {
    this.pause();
    this.seek(Math.floor(this.position) + pictures);
  }

  enlarge() {
    const change = document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen();
    change.catch(() => {}); // a browser may refuse, and then nothing changes
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const jump = seekSeconds * this.animation.perSecond;
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => this.toggle(),
      ",": () => this.step(-1),
      ".": () => this.step(1),
      ArrowLeft: () => this.seek(this.position - jump),
      ArrowRight: () => this.seek(this.position + jump),
      Home: () => this.seek(0),
      End: () => this.seek(this.end),
    };
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    const isTaken = pressesButton || event.target instanceof HTMLSelectElement;
    if (Object.hasOwn(actions, event.key) && !isTaken && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      actions[event.key]();
    }
  }

  listen() {
    element("picture", HTMLElement).onclick = () => this.toggle();
    element("play", HTMLElement).onclick = () => this.toggle();
    element("back", HTMLElement).onclick = () => this.step(-1);
    element("forward", HTMLElement).onclick = () => this.step(1);
    element("enlarge", HTMLElement).onclick = () => this.enlarge();
    element("enlarge", HTMLElement).hidden = !document.fullscreenEnabled;
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    document.onkeydown = (event) => this.press(event);
    for (const mark of this.animation.marks) {
      const tick = element("marks", HTMLElement).appendChild(document.createElement("span"));
      tick.style.left = `${(100 * mark.picture) / Math.max(this.end, 1)}%`;
      tick.style.background = Painter.css(mark.color);
      tick.title = mark.label;
      tick.onclick = () => this.seek(mark.picture - this.animation.perSecond);
    }
  }
}

async function start() {
  /** @type {Reel} */
  const animation = Reflect.get(globalThis, "castawaysReel");
  const player = new Player(animation, new Film(animation, varints(await unpack(animation.changes))));
  element("notice", HTMLElement).textContent = animation.notice;
  player.listen();
  player.seek(0);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    player.play();
  }
}

start().catch((error) => {
  const notice = element("notice", HTMLElement);
  notice.textContent = notice.dataset.failed ?? "";
  console.error(error);
});
