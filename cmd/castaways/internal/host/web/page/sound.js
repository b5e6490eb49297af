// Makes the game's sounds out of tones and noise.
/* exported Speaker */
"use strict";

/**
 * @typedef {object} Voice one part of a sound
 * @property {OscillatorType | "noise"} wave
 * @property {number} from in Hz: the pitch, or the middle of the noise
 * @property {number} [to]
 * @property {number} level from 0 to 1
 * @property {number} seconds
 * @property {number} [rise] the part of that time in which it swells
 * @property {number} [delay] in seconds
 */

class Speaker {
  /** @type {Record<string, Voice[]>} */
  static #sounds = {
    oars: [{ wave: "noise", from: 1100, to: 450, level: 0.16, seconds: 0.32, rise: 0.3 }],
    pickup: [
      { wave: "noise", from: 2200, to: 900, level: 0.2, seconds: 0.12 },
      { wave: "sine", from: 420, to: 880, level: 0.3, seconds: 0.16 },
    ],
    delivery: [
      { wave: "triangle", from: 784, level: 0.25, seconds: 0.2 },
      { wave: "triangle", from: 1175, level: 0.25, seconds: 0.45, delay: 0.07 },
    ],
    sprint: [{ wave: "noise", from: 400, to: 2400, level: 0.4, seconds: 0.5, rise: 0.4 }],
    ram: [
      { wave: "triangle", from: 190, to: 55, level: 0.8, seconds: 0.35 },
      { wave: "noise", from: 1400, to: 200, level: 0.9, seconds: 0.3 },
    ],
    horn: [110, 111, 165].map((from) => ({ wave: "sawtooth", from, level: 0.2, seconds: 1.6, rise: 0.12 })),
  };

  muted = false;
  /** @type {{audio: AudioContext, noise: AudioBuffer} | undefined} */
  #output;

  /** A browser lets a page sound only from within a tap or a key. */
  wake() {
    if (!this.#output) {
      const audio = new AudioContext();
      const noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
      noise.copyToChannel(new Float32Array(noise.length).map(() => 2 * Math.random() - 1), 0);
      this.#output = { audio, noise };
    }
    void this.#output.audio.resume();
  }

  /** @param {string} name */
  play(name) {
    const output = this.#output;
    if (!this.muted && output?.audio.state === "running") {
      Speaker.#sounds[name]?.forEach((voice) => Speaker.#sing(output, voice));
    }
  }

  /**
   * @param {{audio: AudioContext, noise: AudioBuffer}} output
   * @param {Voice} voice
   */
  static #sing({ audio, noise }, { wave, from, to = from, level, seconds, rise = 0.03, delay = 0 }) {
    const start = audio.currentTime + delay;
    const end = start + seconds;
    const isNoise = wave === "noise";
    const source = isNoise
      ? new AudioBufferSourceNode(audio, { buffer: noise })
      : new OscillatorNode(audio, { type: wave });
    const filter = new BiquadFilterNode(audio, { type: isNoise ? "bandpass" : "lowpass", frequency: 6 * from });
    const pitch = source instanceof OscillatorNode ? source.frequency : filter.frequency;
    pitch.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + rise * seconds);
    volume.gain.linearRampToValueAtTime(level / 2, start + seconds / 2).linearRampToValueAtTime(0, end);
    source.connect(filter).connect(volume).connect(audio.destination);
    source.start(start);
    source.stop(end);
  }
}
