// Keeps a WebSocket to the host, and opens another whenever it is lost. The Go package's comment has the protocol.
/* exported Link */
"use strict";

/**
 * @template Cue
 * @typedef {object} Listener
 * @property {() => object} hello returns the first message
 * @property {(output: Uint8Array<ArrayBuffer>) => void} hear takes the stream
 * @property {(cue: Cue) => void} heed
 * @property {() => void} lose says that the link is gone, and that a new stream will begin
 */

/** @template Cue */
class Link {
  static #silence = 6000; // ms; the host says something every second
  static #firstPause = 250;
  static #longestPause = 4000;

  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #pause = Link.#firstPause;
  /** @type {ReturnType<typeof setTimeout> | undefined} for the next try, or for giving this one up */
  #timer;

  /** @param {Listener<Cue>} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Open is for a link that is closed. The socket has the page's own address, so a proxy needs one rule. */
  open() {
    const socket = new WebSocket(location.href.replace(/^http/, "ws").replace(/#.*/, ""));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.tell(this.#listener.hello());
    socket.onclose = () => this.#retry();
    socket.onmessage = ({ data }) => {
      this.#pause = Link.#firstPause;
      this.#after(Link.#silence, () => this.#retry());
      if (typeof data === "string") {
        this.#listener.heed(JSON.parse(data));
      } else {
        this.#listener.hear(new Uint8Array(data));
      }
    };
    this.#socket = socket;
    this.#after(2 * Link.#silence, () => this.#retry());
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
  }

  /** @param {string} input as a terminal would send it */
  type(input) {
    this.#send(new TextEncoder().encode(input));
  }

  /** @param {object} message */
  tell(message) {
    this.#send(JSON.stringify(message));
  }

  /** @param {string | Uint8Array<ArrayBuffer>} data */
  #send(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(data);
    }
  }

  #retry() {
    this.close();
    this.#listener.lose();
    this.#after(this.#pause, () => this.open());
    this.#pause = Math.min(2 * this.#pause, Link.#longestPause);
  }

  /**
   * @param {number} wait in ms
   * @param {() => void} act
   */
  #after(wait, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, wait);
  }
}
