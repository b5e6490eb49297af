// Joins the parts of the page. It knows no screen of the game: the host's cues say what to offer and what to play.
/// <reference path="link.js" />
/// <reference path="sound.js" />
/// <reference path="touch.js" />
/// <reference path="view.js" />
/* global Gamepads, Keys, Link, Speaker, Trays, View */
/* exported Page */
"use strict";

/** @typedef {{controls?: Controls, sound?: string, farewell?: string}} Cue */

class Page {
  static #pollGap = 25; // ms

  #field = /** @type {HTMLInputElement} */ (Page.#element("typing"));
  #speaker = new Speaker();
  /** @type {Link<Cue>} */
  #link = new Link({
    hello: () => this.#hello(),
    hear: (output) => this.#view.write(output),
    heed: (cue) => this.#heed(cue),
    lose: () => this.#show("lost"),
  });
  #keys = new Keys((input) => this.#link.type(input), this.#field);
  #trays = new Trays(this.#keys, Page.#element);
  #view;
  /** @type {Controls | undefined} */
  #controls;

  constructor() {
    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    const canvas = /** @type {HTMLCanvasElement} */ (Page.#element("picture"));
    this.#view = new View(Page.#element("window"), canvas, () => this.#link.tell(this.#view.size));
    this.#followPointer(canvas);
    this.#followSwitches();
    this.#followAbsence();
    const gamepads = new Gamepads();
    setInterval(() => {
      this.#trays.poll();
      if (this.#controls) {
        gamepads.poll(this.#keys, this.#controls);
      }
    }, Page.#pollGap);
    this.#link.open();
  }

  /**
   * @param {string} id
   * @returns {HTMLElement}
   */
  static #element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  /**
   * @param {string} name
   * @param {string} [value] to store
   * @returns {string} what is stored, or nothing in a browser that lets a page store nothing
   */
  static #stored(name, value) {
    try {
      if (value !== undefined) {
        localStorage.setItem(`castaways-${name}`, value);
      }
      return localStorage.getItem(`castaways-${name}`) ?? "";
    } catch {
      return "";
    }
  }

  /** @returns {object} */
  #hello() {
    this.#view.restart();
    return {
      ...this.#view.size,
      fragment: location.hash.slice(1),
      token: Page.#stored("token") || Page.#stored("token", crypto.getRandomValues(new Uint32Array(4)).join("-")),
      language: document.documentElement.lang,
      touch: document.body.classList.contains("touch"),
    };
  }

  /** @param {"joining" | "playing" | "lost" | "ended"} state */
  #show(state) {
    Page.#element("notice").dataset.state = state;
  }

  /** @param {Cue} cue */
  #heed({ controls, sound, farewell }) {
    if (controls) {
      this.#show("playing");
      this.#offer(controls);
    } else if (sound) {
      this.#speaker.play(sound);
    } else if (farewell) {
      this.#link.close();
      this.#controls = undefined;
      Page.#element("farewell").textContent = farewell;
      this.#show("ended");
      Page.#element("again").focus();
    }
  }

  /** @param {Controls} controls */
  #offer(controls) {
    const isNewField = JSON.stringify(controls.field) !== JSON.stringify(this.#controls?.field);
    this.#controls = controls;
    this.#trays.offer(controls);
    if (isNewField) {
      this.#keys.ask(controls.field);
    }
  }

  /** @param {HTMLCanvasElement} canvas */
  #followPointer(canvas) {
    const [left, wheelUp, wheelDown, notch] = [0, 64, 65, 40];
    const press = (/** @type {number} */ button, /** @type {MouseEvent} */ event) =>
      this.#link.type(`\x1b[<${button};${this.#view.cellAt(event)}M`);
    canvas.addEventListener("click", (event) => press(left, event));
    let turned = 0;
    canvas.addEventListener("wheel", (event) => {
      turned += event.deltaY;
      if (Math.abs(turned) >= notch && !this.#controls?.steering) {
        press(turned < 0 ? wheelUp : wheelDown, event);
        turned = 0;
      }
    });
    addEventListener("mousedown", (event) => event.target === this.#field || event.preventDefault()); // keeps the focus
    addEventListener("contextmenu", (event) => this.#controls?.steering && event.preventDefault());
  }

  #followSwitches() {
    const [mute, fullscreen] = [Page.#element("mute"), Page.#element("fullscreen")];
    const setMuted = (/** @type {boolean} */ muted) => {
      this.#speaker.muted = muted;
      mute.setAttribute("aria-pressed", String(muted));
      Page.#stored("muted", String(muted));
    };
    setMuted(Page.#stored("muted") === "true");
    mute.addEventListener("click", () => setMuted(!this.#speaker.muted));
    ["pointerup", "keydown"].forEach((kind) => addEventListener(kind, () => this.#speaker.wake()));
    fullscreen.hidden = !document.fullscreenEnabled;
    fullscreen.addEventListener("click", () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    );
    Page.#element("again").addEventListener("click", () => location.reload());
    addEventListener("hashchange", () => location.reload());
  }

  // A browser answers the host's pings even for a page that sleeps, so the page itself must hand its boat to a rival.
  #followAbsence() {
    let isAway = false;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.#controls?.steering) {
        isAway = true;
        this.#link.close();
      } else if (!document.hidden && isAway) {
        isAway = false;
        this.#link.open();
      }
    });
  }
}
