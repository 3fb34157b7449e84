// The shapes of what the server sends, and of the page's state.

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {Record<string, number>} Amounts */

/**
 * Where a map lies on a canvas, in CSS pixels: the distance between neighbours, and its top left corner.
 * @typedef {{size: number, left: number, top: number}} Camera
 */

/**
 * A scene is never changed in place, so that an unchanged part is the same object.
 * @typedef {object} Scene
 * @property {string[]} rows
 * @property {Record<string, {number: string, name?: string}>} [tiles] the characters in rows that stand for numbers
 * @property {Record<string, number[][]>} [layers]
 * @property {string} rules
 * @property {Cell} from
 * @property {Cell} to
 * @property {Cell[]} [via]
 * @property {Cell[]} [visit]
 * @property {Cell[]} [block]
 * @property {number} [within]
 * @property {Cell} [facing]
 * @property {Amounts} [budget]
 * @property {Amounts} [have]
 * @property {Amounts} [keep]
 * @property {number} [maxCost]
 * @property {boolean} [closest]
 * @property {string} [note]
 * @property {boolean} [hideReach]
 * @property {boolean} [arrows]
 * @property {boolean} [stepping]
 */

/** @typedef {{name: string, symbols: string[], color: string, blocked: boolean, ground: boolean, lettered: boolean, rest: boolean}} Terrain */
/** @typedef {{name: string, color: string, dash: number[], link: boolean, stay: boolean}} Move */
/** @typedef {{name: string, capacity: number, start?: number, color: string}} Resource */
/** @typedef {{terrains: Terrain[], moves: Move[], resources: Resource[], layout: string, layers: string[], body: Cell[][]}} Description */
/** @typedef {{move: string, to: Cell, cost: number, left: Record<string, number>}} Step */
/** @typedef {{found: boolean, cost?: number, from?: Cell, to?: Cell, steps?: Step[]}} Route */
/** @typedef {{text: string, offer?: {label: string} & Pick<Scene, "budget" | "have" | "maxCost">}} Why */

/**
 * A number for each cell in reading order, which is below least where there is none. A field also has the index of each cell's next.
 * @typedef {{values: Float64Array, least: number, most: number, next?: Float64Array}} Shading
 */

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
 * @property {Scene} [scene] from the command line
 * @property {number} version of the scene's format
 * @property {{title: string, scene: Scene}[]} examples
 * @property {{name: string, summary: string, rules: string}[]} presets
 * @property {string[]} heat
 * @property {number} maxCells
 * @property {number} maxSide
 */

/**
 * @typedef {object} State
 * @property {Scene} scene
 * @property {string} soundRules the last that had no mistake
 * @property {Description} looks of those rules
 * @property {Reply<never>} checked has the mistake in the scene's rules
 * @property {Reply<Route>} route
 * @property {Reply<Why>} why
 * @property {Reply<Shading>} reach or the field
 * @property {Reply<Drop[]>} tradeoff
 * @property {Reply<Searches>} searches
 * @property {number} retries counts the times that a silent server was asked again
 * @property {string} brush its id
 * @property {number} brushWidth
 * @property {number} brushValue what a layer's brush paints
 * @property {Camera | undefined} camera none if the whole map is shown
 * @property {Point} frame the size of the map's canvas
 * @property {boolean} pressed whether a pointer is down anywhere
 * @property {number | undefined} pointedBudget the one under the pointer on the plot
 * @property {Cell | undefined} cursor
 * @property {number} resource the index of the one to trade off
 * @property {number} wave how many moves of the search are shown
 * @property {boolean} dark
 * @property {number} resizes counts the times that the window changed size
 */

export {};
