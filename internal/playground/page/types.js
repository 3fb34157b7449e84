// The shapes of what the server sends, and of the page's state.

/** @typedef {[x: number, y: number]} Cell */

/**
 * A scene is never changed in place, so that an unchanged part is the same object.
 * @typedef {object} Scene
 * @property {string[]} rows
 * @property {string} rules
 * @property {Cell} from
 * @property {Cell} to
 * @property {Record<string, number>} [budget]
 * @property {number} [maxCost]
 * @property {boolean} [closest]
 * @property {boolean} [hideReach]
 * @property {boolean} [stepping]
 */

/** @typedef {{name: string, symbols: string[], color: string, blocked: boolean, ground: boolean, lettered: boolean}} Terrain */
/** @typedef {{name: string, color: string, dash: number[]}} Move */
/** @typedef {{name: string, capacity: number, color: string}} Resource */
/** @typedef {{terrains: Terrain[], moves: Move[], resources: Resource[]}} Description */
/** @typedef {{move: string, to: Cell, cost: number, left: Record<string, number>}} Step */
/** @typedef {{found: boolean, cost?: number, from?: Cell, to?: Cell, steps?: Step[]}} Route */
/** @typedef {{text: string, needs?: Record<string, number>}} Why */
/** @typedef {{costs: Float64Array, dearest: number}} Reach */
/** @typedef {{budget: number, cost: number}} Drop */
/** @typedef {{at: Cell, left: number[], moves: number, parent: number, dropped?: boolean}} Visit */
/** @typedef {{visits: Visit[], goal: number}} Search */
/** @typedef {{perState: Search, perCell: Search}} Searches */

/**
 * The latest reply to one kind of question. It is pending while a newer one is on its way.
 * @template T
 * @typedef {{value?: T, error?: import("./api.js").Failure, pending?: boolean}} Reply
 */

/**
 * @typedef {object} Opening
 * @property {Scene} scene
 * @property {{title: string, scene: Scene}[]} examples
 * @property {{name: string, summary: string, rules: string}[]} presets
 * @property {string[]} heat
 * @property {number} maxCells
 * @property {number} maxSide
 */

/**
 * @typedef {object} State
 * @property {Scene} scene
 * @property {Description} looks of the last rules that had no mistake
 * @property {Reply<string>} checked the text of the rules that were last checked, or their mistake
 * @property {Reply<Route>} route
 * @property {Reply<Why>} why
 * @property {Reply<Reach>} reach
 * @property {Reply<Drop[]>} tradeoff
 * @property {Reply<Searches>} searches
 * @property {number | "from" | "to"} brush a terrain's index, or an end of the route
 * @property {Cell | undefined} cursor
 * @property {number} resource the index of the one to trade off
 * @property {number} wave how many moves of the search are shown
 * @property {boolean} dark
 * @property {number} layout counts the times that the window changed size
 */

export {};
