// Sends the keyboard and a gamepad to the host, as a terminal with kitty's keyboard protocol would.
/* exported Keys, Gamepads */
"use strict";

/** @typedef {{key: string, label: string}} Keycap */
/** @typedef {{text: string, placeholder: string, maxLength: number}} Field */
/** @typedef {{keys?: Keycap[], steering: boolean, action?: Keycap, field?: Field}} Controls */

class Keys {
  static #pressed = 1;
  static #repeated = 2;
  static #released = 3;
  /** @type {Record<string, string>} the number and the last letter of each key that the game has a name for */
  static #sequences = {
    up: "1A", down: "1B", right: "1C", left: "1D", home: "1H", end: "1F",
    insert: "2~", delete: "3~", pgup: "5~", pgdn: "6~",
    enter: "13u", esc: "27u", tab: "9u", backspace: "127u", space: "32u",
  };
  /** @type {Record<string, string>} where a browser's name is not the game's in other letters */
  static #names = { Escape: "esc", PageUp: "pgup", PageDown: "pgdn", " ": "space" };

  #send;
  #field;
  #sent = ""; // of the field's text
  /** @type {Map<string, string>} the key that each place pressed, as Shift may change before it comes up */
  #down = new Map();

  /**
   * @param {(input: string) => void} send
   * @param {HTMLInputElement} field which has the focus while a text is asked for
   */
  constructor(send, field) {
    this.#send = send;
    this.#field = field;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      this.#stroke(this.#down.get(event.code) ?? "", Keys.#released);
      this.#down.delete(event.code);
    });
    addEventListener("blur", () => send("\x1b[O"));
    field.addEventListener("input", () => this.#sendText());
  }

  /** @param {Field} [field] to type in, or none to put a phone's keyboard away */
  ask(field) {
    this.#field.hidden = !field;
    if (field) {
      this.#sent = field.text;
      Object.assign(this.#field, { value: field.text, placeholder: field.placeholder, maxLength: field.maxLength });
      this.#field.focus();
    } else {
      this.#field.blur();
    }
  }

  /** @param {string} key by the game's name for it */
  tap(key) {
    this.#stroke(key, Keys.#pressed);
    this.#stroke(key, Keys.#released);
  }

  /**
   * @param {number} east from -1 to 1
   * @param {number} south
   */
  tilt(east, south) {
    this.#send(`\x1b[${Math.round(100 * (east + 1))};${Math.round(100 * (south + 1))}j`);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = Keys.#nameOf(event);
    const isOnButton = event.target instanceof HTMLButtonElement;
    // The game's field may hold letters that came before this one had the focus.
    const passes = ["enter", "esc", "tab"].includes(key) || (key === "backspace" && this.#sent === "");
    const isTyped = event.target === this.#field && !passes;
    if (key === "" || isOnButton || isTyped || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    event.preventDefault();
    this.#down.set(event.code, key);
    this.#stroke(key, event.repeat ? Keys.#repeated : Keys.#pressed, [...event.key].length === 1 ? event.key : "");
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {string} the game's name for a key, or nothing. Another alphabet's letter counts by its place.
   */
  static #nameOf({ key, code }) {
    const name = Keys.#names[key] ?? key.replace("Arrow", "").toLowerCase();
    if (/^[^\P{L}\p{sc=Latin}]$/u.test(name) && code.startsWith("Key")) {
      return code.slice(-1).toLowerCase();
    }
    return name in Keys.#sequences || [...name].length === 1 ? name : "";
  }

  /**
   * @param {string} key
   * @param {number} kind
   * @param {string} [text] that it types
   */
  #stroke(key, kind, text) {
    if (key !== "") {
      const sequence = Keys.#sequences[key] ?? `${key.codePointAt(0)}u`;
      const typed = text ? `;${text.codePointAt(0)}` : "";
      this.#send(`\x1b[${sequence.slice(0, -1)};1:${kind}${typed}${sequence.slice(-1)}`);
    }
  }

  /** Sends what has changed in the field as keys. A phone's keyboard reports none, and rewrites whole words. */
  #sendText() {
    const [sent, wanted] = [this.#sent, this.#field.value].map((text) =>
      Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment),
    );
    this.tap("end");
    while (sent.some((letter, i) => letter !== wanted[i])) {
      sent.pop();
      this.tap("backspace");
    }
    for (const character of wanted.slice(sent.length).join("")) {
      this.#send(`\x1b[0;1;${character.codePointAt(0)}u`);
    }
    this.#sent = this.#field.value;
  }
}

/** Gamepads reads those with the standard layout. In a round they steer, and elsewhere they press keys. */
class Gamepads {
  static #deadZone = 0.35;
  static #buttons = { a: 0, b: 1, trigger: 7, start: 9, up: 12, down: 13, left: 14, right: 15 };

  /** @type {Set<string>} */
  #down = new Set();
  #isTilted = false;

  /**
   * Call it often, as a gamepad sends no events.
   * @param {Keys} keys
   * @param {Controls} controls
   */
  poll(keys, { steering, action }) {
    const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
    const isDown = (/** @type {number} */ button) => pads.some((pad) => pad.buttons[button]?.pressed);
    const down = new Set(Object.entries(Gamepads.#buttons).flatMap(([name, button]) => (isDown(button) ? [name] : [])));
    /** @type {Record<string, string>} */
    const meanings = steering
      ? { a: action?.key ?? "", trigger: action?.key ?? "", start: "esc" }
      : { a: "enter", start: "enter", b: "esc", up: "up", down: "down", left: "left", right: "right" };
    down.forEach((name) => this.#down.has(name) || keys.tap(meanings[name] ?? ""));
    this.#down = down;

    const stick = pads.find(({ axes }) => Math.hypot(axes[0], axes[1]) > Gamepads.#deadZone)?.axes;
    const way = (/** @type {string} */ more, /** @type {string} */ less) => +down.has(more) - +down.has(less);
    const [east, south] = stick ?? [way("right", "left"), way("down", "up")];
    const isTilted = steering && (east !== 0 || south !== 0);
    if (isTilted || this.#isTilted) {
      keys.tilt(east, south);
    }
    this.#isTilted = isTilted;
  }
}
