// The controls for thumbs: a button for each choice that the screen offers, and in a round a stick.
/// <reference path="keys.js" />
/* exported Trays */
"use strict";

class Trays {
  static #deadZone = 0.25;

  #keys;
  #port;
  #starboard;
  #action;
  #actionKey = "";
  /** @type {[east: number, south: number] | undefined} while the stick is held */
  #tilt;

  /**
   * @param {Keys} keys
   * @param {(id: string) => HTMLElement} element
   */
  constructor(keys, element) {
    this.#keys = keys;
    this.#port = element("port");
    this.#starboard = element("starboard");
    this.#action = element("action");
    this.#action.addEventListener("pointerdown", () => keys.tap(this.#actionKey));
    this.#follow(element("stick"), element("base"), element("knob"));
  }

  /** @param {Controls} controls */
  offer({ keys = [], steering, action }) {
    document.body.classList.toggle("steering", steering);
    [this.#action.textContent, this.#actionKey] = [action?.label ?? "", action?.key ?? ""];
    document.querySelectorAll(".choice").forEach((old) => old.remove());
    // The first lies under the right thumb, and the last, which leaves, farthest from it. A round's
    // all go to the top right, with the way back uppermost, so that a second tap does no harm.
    const toPort = steering ? [] : keys.slice(1, 1 + Math.ceil(keys.length / 2));
    const toStarboard = keys.filter((key) => !toPort.includes(key)).reverse();
    document.body.style.setProperty("--rows", String(Math.max(toPort.length, toStarboard.length)));
    this.#port.append(...toPort.map((button) => this.#newButton(button)));
    this.#starboard.append(...toStarboard.map((button) => this.#newButton(button)));
  }

  /** Call it often: a new round, or a new boat, knows nothing of a thumb that has not moved. */
  poll() {
    if (this.#tilt) {
      this.#keys.tilt(...this.#tilt);
    }
  }

  /**
   * @param {Keycap} offered
   * @returns {HTMLButtonElement}
   */
  #newButton({ key, label }) {
    const button = document.createElement("button");
    button.className = key === "enter" ? "choice main" : "choice";
    button.textContent = label;
    button.addEventListener("click", () => this.#keys.tap(key));
    return button;
  }

  /**
   * The stick's middle is wherever the thumb comes down, as nobody looks at it while rowing.
   * @param {HTMLElement} zone
   * @param {HTMLElement} base
   * @param {HTMLElement} knob
   */
  #follow(zone, base, knob) {
    /** @type {{id: number, x: number, y: number, reach: number} | undefined} */
    let thumb;
    zone.addEventListener("pointerdown", ({ pointerId: id, clientX: x, clientY: y }) => {
      if (!thumb) {
        const box = base.getBoundingClientRect();
        thumb = { id, x, y, reach: box.width / 3 };
        base.style.translate = `${x - box.x - box.width / 2}px ${y - box.y - box.height / 2}px`;
      }
    });
    addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (pointerId === thumb?.id) {
        const [x, y] = [clientX - thumb.x, clientY - thumb.y];
        const length = Math.max(Math.hypot(x, y), thumb.reach);
        knob.style.translate = `${(x / length) * thumb.reach}px ${(y / length) * thumb.reach}px`;
        this.#tilt = Math.hypot(x, y) > Trays.#deadZone * thumb.reach ? [x / length, y / length] : [0, 0];
      }
    });
    const letGo = (/** @type {PointerEvent} */ { pointerId }) => {
      if (pointerId === thumb?.id) {
        thumb = this.#tilt = undefined;
        base.style.translate = knob.style.translate = "";
        this.#keys.tilt(0, 0);
      }
    };
    addEventListener("pointerup", letGo);
    addEventListener("pointercancel", letGo);
  }
}
