// A starter player for the rescue game. Change decide(), and try it:
//
//     castaways-arena match rescue player.js easy --watch --record game.replay
//     castaways-arena check rescue player.js
//
// Ten times a simulated second you see the sea, and say how to row. x grows to the
// east and y to the south; headings are degrees clockwise from north. Standard
// output is for answers only. The viewer shows each turn's "debug" and what you
// wrote with console.error. To stop in a debugger on the turns of a recorded match:
//
//     castaways-arena rerun game.replay --seat 1 'exec:node --inspect-brk player.js'
//
// Ideas: aim where a passenger will be (vx, vy); slow down near reefs; ram a loaded
// rival in the side; with --mode gale, read "happenings" and visit the "rafts".

/* global console, process, require */
"use strict";

const readline = require("node:readline");

/**
 * @typedef {{x: number, y: number, radius: number}} Disc
 *
 * @typedef {object} Rowing
 * @property {number} heading
 * @property {number} aboard
 * @property {number} capacity
 * @property {boolean} anchored
 * @property {number} charge of the action, which works at 1
 *
 * @typedef {Disc & Rowing} Boat
 *
 * @typedef {object} View
 * @property {number} time_left
 * @property {Disc} ship
 * @property {Disc[]} passengers
 * @property {Disc[]} reefs
 * @property {Boat[]} boats two to four, by seat
 * @property {Disc[]} icebergs
 * @property {"calm" | "gale" | "survival" | "crew"} mode
 *
 * @typedef {object} Move
 * @property {"ahead" | "rest" | "astern"} oars
 * @property {"port" | "straight" | "starboard"} steer
 * @property {boolean} action a sprint in gale and crew; the anchor, down or up, in survival
 *
 * @typedef {{at: [number, number], to?: [number, number], label?: string, color?: string}} Mark
 * @typedef {{move: Move, debug: {text: string, marks: Mark[]}}} Decision
 *
 * @typedef {{type: "start", turn: number, seat: number}} Start "seed" and "briefing" are here too
 * @typedef {Start | {type: "turn", turn: number, view: View} | {type: "end"}} Message
 */

const TURN = 22.5; // degrees that one "port" or "starboard" turns the boat

/**
 * Returns a move and the reason for it, given the sea and our own boat.
 * @param {View} view
 * @param {Boat} me
 * @returns {Decision}
 */
function decide(view, me) {
  if (me.aboard > 0 && gap(me, view.ship) < 1.5) {
    // People climb aboard the ship only from a slow boat, and in survival from one at anchor.
    const action = view.mode === "survival" && !me.anchored;
    return { move: { oars: "rest", steer: "straight", action }, debug: { text: "unloading", marks: [] } };
  }
  const late = me.aboard > 0 && view.time_left < 10;
  const goHome = me.aboard === me.capacity || late || view.passengers.length === 0;
  const target = goHome ? view.ship : view.passengers.reduce((a, b) => (gap(me, b) < gap(me, a) ? b : a));
  const obstacles = [...view.reefs, ...view.icebergs, ...(goHome ? [] : [view.ship])];

  const move = row(me, bearing(me, target), obstacles);
  const canSprint = (view.mode === "gale" || view.mode === "crew") && me.charge === 1;
  const openWater = [target, ...obstacles].every((disc) => gap(me, disc) > 12);
  move.action = me.anchored || (canSprint && openWater && move.steer === "straight");

  const text = goHome ? "to the ship" : "to a swimmer";
  return { move, debug: { text, marks: [{ at: [me.x, me.y], to: [target.x, target.y], label: "next" }] } };
}

/**
 * Returns the move that follows a course, bending it around what is in the way.
 * @param {Boat} me
 * @param {number} course
 * @param {Disc[]} obstacles
 * @returns {Move}
 */
function row(me, course, obstacles) {
  for (const obstacle of obstacles) {
    const off = angle(course, bearing(me, obstacle));
    if (gap(me, obstacle) < 7 && Math.abs(off) < 70) {
      course = bearing(me, obstacle) - (off < 0 ? -80 : 80);
    }
  }
  const off = angle(me.heading, course);
  const side = off > 0 ? "starboard" : "port";
  return {
    oars: Math.abs(off) < 45 ? "ahead" : "rest",
    steer: Math.abs(off) > TURN / 2 ? side : "straight",
    action: false,
  };
}

/**
 * The open water between two discs.
 * @param {Disc} a
 * @param {Disc} b
 * @returns {number}
 */
function gap(a, b) {
  return Math.hypot(b.x - a.x, b.y - a.y) - a.radius - b.radius;
}

/**
 * The heading that leads from a to b.
 * @param {Disc} a
 * @param {Disc} b
 * @returns {number}
 */
function bearing(a, b) {
  return (Math.atan2(b.x - a.x, a.y - b.y) * 180) / Math.PI;
}

/**
 * How far clockwise the other heading is, from -180 to 180.
 * @param {number} heading
 * @param {number} other
 * @returns {number}
 */
function angle(heading, other) {
  return other - heading - 360 * Math.round((other - heading) / 360);
}

let seat = 1; // from 1 to 4
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  /** @type {Message} */
  const message = JSON.parse(line);
  if (message.type === "start") {
    seat = message.seat;
    console.log(JSON.stringify({ turn: message.turn }));
  } else if (message.type === "turn") {
    const decision = decide(message.view, message.view.boats[seat - 1]);
    console.log(JSON.stringify({ turn: message.turn, ...decision }));
  }
});
