// Plays an animation, which animation.go describes. It knows nothing of any game.
/// <reference path="painter.js" />
/* global Painter */
"use strict";

/**
 * @typedef {{picture: number, label: string, color: number}} Mark
 * @typedef {{badge?: string, name: string, color: number, text: string}} Score
 * @typedef {{picture: number, clock?: string, scores: Score[]}} Board
 * @typedef {{X: number, Y: number}} Point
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
 * @property {string} boards
 * @property {string} changes
 * @property {Point} cell
 * @property {{address: string, x: number, y: number}[]} sprites
 * @property {{Min: Point, Max: Point}[]} clips
 * @property {string} moves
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

/** Cells finds the cells of any picture, from the keyframe before it. A cell is 1 + an index in the looks. */
class Cells {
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
  of(picture) {
    const keyframe = Math.floor(picture / picturesPerKeyframe);
    this.cells.set(this.keyframes[keyframe]);
    for (let next = keyframe * picturesPerKeyframe + 1; next <= picture; next++) {
      this.apply(next);
    }
    return this.cells;
  }
}

/**
 * @param {number} zigzag
 * @returns {number}
 */
function signed(zigzag) {
  return (zigzag >> 1) ^ -(zigzag & 1);
}

/** Images finds where the sprites are at any moment, also between two pictures. Its arrays hold every placement. */
class Images {
  /**
   * @param {Reel} animation
   * @param {Uint32Array} numbers
   * @param {() => void} onLoad is called whenever a sprite has come, or will never come
   */
  constructor(animation, numbers, onLoad) {
    const total = (numbers.length - animation.pictures) / 5;
    const run = (/** @type {number} */ n) => numbers.subarray(animation.pictures + n * total).subarray(0, total);
    const [sources, sprites, clips, xs, ys] = [0, 1, 2, 3, 4].map(run);
    const [x, y, speedX, speedY, next] = [0, 1, 2, 3, 4].map(() => new Int32Array(total));
    const starts = new Uint32Array(animation.pictures + 1);
    for (let picture = 0; picture < animation.pictures; picture++) {
      starts[picture + 1] = starts[picture] + numbers[picture];
      let source = (starts[picture - 1] ?? 0) - 1;
      for (let i = starts[picture]; i < starts[picture + 1]; i++) {
        if (sources[i] === 0) {
          const isFirst = i === starts[picture];
          x[i] = (isFirst ? 0 : x[i - 1]) + signed(xs[i]);
          y[i] = (isFirst ? 0 : y[i - 1]) + signed(ys[i]);
        } else {
          source += 1 + signed(sources[i] - 1);
          next[source] = i;
          speedX[i] = speedX[source] + signed(xs[i]);
          speedY[i] = speedY[source] + signed(ys[i]);
          x[i] = x[source] + speedX[i];
          y[i] = y[source] + speedY[i];
        }
        sprites[i] = sprites[i] ? sprites[i] - 1 : sprites[source];
      }
    }
    this.animation = animation;
    this.placed = { starts, sprites, clips, x, y, next };
    // Each sprite that comes sends for another, in the order in which they first show, so a film starts early.
    const arrive = () => {
      onLoad();
      this.sendFor(this.unsent.values().next().value ?? 0);
    };
    this.files = animation.sprites.map(() => Object.assign(new Image(), { onload: arrive, onerror: arrive }));
    this.unsent = new Set([...animation.sprites.keys()].filter((sprite) => animation.sprites[sprite].address));
  }

  /** @param {number} sprite */
  sendFor(sprite) {
    if (this.unsent.delete(sprite)) {
      this.files[sprite].src = this.animation.sprites[sprite].address;
    }
  }

  /**
   * @param {number} picture whose sprites are sent for, if they have not been
   * @returns {boolean}
   */
  haveCome(picture) {
    const { starts, sprites } = this.placed;
    const needed = sprites.subarray(starts[picture], starts[picture + 1]);
    needed.forEach((sprite) => this.sendFor(sprite));
    return needed.every((sprite) => this.files[sprite].complete);
  }

  /**
   * @param {number} position in pictures, with a fraction
   * @returns {Piece[]}
   */
  at(position) {
    const { starts, sprites, clips, x, y, next } = this.placed;
    const picture = Math.floor(position);
    const pieces = [];
    for (let i = starts[picture]; i < starts[picture + 1]; i++) {
      const glide = (/** @type {Int32Array} */ along) =>
        Math.round(along[i] + (position - picture) * (along[next[i] || i] - along[i]));
      const [image, corner] = [this.files[sprites[i]], this.animation.sprites[sprites[i]]];
      const { Min, Max } = this.animation.clips[clips[i]];
      const [left, top] = [glide(x) + corner.x, glide(y) + corner.y];
      const [fromX, fromY] = [Math.max(Min.X - left, 0), Math.max(Min.Y - top, 0)];
      const width = Math.min(image.naturalWidth, Max.X - left) - fromX;
      const height = Math.min(image.naturalHeight, Max.Y - top) - fromY;
      if (width > 0 && height > 0) {
        pieces.push({ image, fromX, fromY, width, height, x: left + fromX, y: top + fromY });
      }
    }
    return pieces;
  }
}

/** Player ties an animation to the page's controls. */
class Player {
  /**
   * @param {Reel} animation
   * @param {Uint32Array} changes
   * @param {Uint32Array} moves
   * @param {Board[]} boards
   */
  constructor(animation, changes, moves, boards) {
    this.animation = animation;
    this.boards = boards;
    this.cells = new Cells(animation, changes);
    this.images = new Images(animation, moves, () => this.picture < 0 && this.seek(this.position));
    this.painter = new Painter(element("picture", HTMLCanvasElement));
    this.root = element("player", HTMLElement);
    this.slider = element("seek", HTMLInputElement);
    this.end = animation.pictures - 1;
    this.position = 0; // in pictures, with a fraction
    this.picture = -1; // that is shown; none while its sprites are on their way
    /** @type {Look[]} */
    this.looks = [];
    this.request = 0; // for the next frame, while it plays
    this.slider.max = String(this.end);
  }

  /** @param {number} position */
  seek(position) {
    this.position = Math.max(0, Math.min(position, this.end));
    const picture = Math.floor(this.position);
    const { columns, rows, looks, cell, sprites } = this.animation;
    this.slider.value = String(picture);
    if (picture !== this.picture) {
      if (!this.images.haveCome(picture)) {
        this.picture = -1;
        return;
      }
      this.picture = picture;
      this.looks = Array.from(this.cells.of(picture), (look) => looks[look - 1]);
      this.describe(picture);
    } else if (sprites.length === 0) {
      return; // nothing glides
    }
    const pieces = this.images.at(this.position);
    this.painter.paint({ columns, rows, cells: this.looks, pieces, cellWidth: cell.X, cellHeight: cell.Y });
  }

  /** @param {number} picture whose time, scores and big moment are put in words */
  describe(picture) {
    const { marks, turns, perSecond } = this.animation;
    const board = this.boards.filter((b) => b.picture <= picture).at(-1);
    const time = `${turns ? "turn " : ""}${this.label(picture)} / ${this.label(this.end)}`;
    element("time", HTMLElement).textContent = board?.clock ?? time;
    const mark = marks.filter((m) => m.picture <= picture).at(-1);
    const isRecent = mark && picture - mark.picture < markSeconds * perSecond;
    element("moment", HTMLElement).textContent = isRecent ? mark.label : "";
    if (board && board !== this.board) {
      /** @type {Board | undefined} */
      this.board = board;
      const entries = board.scores.map(({ badge, name, color, text }, seat) => {
        const entry = document.createElement("li");
        entry.style.setProperty("--player", Painter.css(color));
        for (const [tag, textContent] of Object.entries({ i: badge ?? String(seat + 1), bdi: name, b: text })) {
          entry.append(Object.assign(document.createElement(tag), { textContent }));
        }
        return entry;
      });
      element("scores", HTMLElement).replaceChildren(...entries);
    }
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
    this.root.classList.remove("playing");
  }

  play() {
    if (this.position >= this.end) {
      this.seek(0);
    }
    this.root.classList.add("playing");
    const speed = element("speed", HTMLSelectElement);
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      // A hidden tab stands still, and so does a film that waits for a sprite.
      const seconds = this.picture < 0 ? 0 : Math.min((now - before) / 1000, 0.25);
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
    const isTaken = event.key === " " && event.target instanceof Element && event.target.matches("summary");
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
    document.onkeydown = (event) => this.press(event); // whichever control has the focus: Enter presses a button
    for (const mark of this.animation.marks) {
      const tick = element("marks", HTMLElement).appendChild(document.createElement("span"));
      tick.style.left = `${(100 * mark.picture) / Math.max(this.end, 1)}%`;
      tick.style.setProperty("--player", Painter.css(mark.color));
      tick.title = mark.label;
      tick.onclick = () => this.seek(mark.picture - this.animation.perSecond);
    }
  }
}

async function start() {
  /** @type {Reel} */
  const animation = Reflect.get(globalThis, "castawaysReel");
  const packed = [animation.changes, animation.moves, animation.boards];
  const [changes, moves, boards] = await Promise.all(packed.map(unpack));
  const player = new Player(animation, varints(changes), varints(moves), JSON.parse(new TextDecoder().decode(boards)));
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
