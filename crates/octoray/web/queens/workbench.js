// The state of the completion view: a setup, the way back, and what the server says of it.

import { hasSquare } from '../board/square.js';
import { Task, ask, follow } from '../shell/api.js';
import { recall, remember } from '../shell/storage.js';
import { squaresOf } from './square-board.js';

/** @import { Setup } from './setup.js' */

const STORED = 'queens.board';
const MOST_UNDOS = 500;

export class Workbench {
  /** @type {Setup} */
  setup = recall(STORED, { n: 8, queens: [], blocked: [] });
  /** @type {import('./verdict.js').Check | undefined} Missing until the server has answered. */
  check;
  /** @type {import('./verdict.js').Answer | undefined} */
  answer;
  /** @type {Setup[]} */
  #earlier = [];
  #checking = new Task();
  #solving = new Task();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** The queens that the answer would add. */
  get suggested() {
    return squaresOf(this.answer?.rows ?? []).filter((at) => !hasSquare(this.setup.queens, at));
  }

  /** @param {Setup} setup */
  edit(setup) {
    this.#earlier = [...this.#earlier.slice(1 - MOST_UNDOS), this.setup];
    return this.adopt(setup);
  }

  undo() {
    return this.adopt(this.#earlier.pop() ?? this.setup);
  }

  /** Shows `setup` at once, and its clashes when they arrive. @param {Setup} setup */
  adopt(setup) {
    remember(STORED, (this.setup = setup));
    this.check = undefined;
    this.forgetAnswer();
    return this.#checking.run(async (signal) => {
      this.check = await ask('queens/check', setup, signal);
      this.#onChange();
    });
  }

  complete() {
    return this.#solving.run(async (signal) => {
      this.answer = { status: 'searching' };
      this.#onChange();
      try {
        for await (this.answer of follow('queens/complete', this.setup, signal)) this.#onChange();
      } finally {
        if (!signal.aborted && this.answer?.status === 'searching') this.answer = undefined;
        this.#onChange();
      }
    });
  }

  /** Also stops a search. */
  forgetAnswer() {
    this.#solving.cancel();
    this.answer = undefined;
    this.#onChange();
  }
}
