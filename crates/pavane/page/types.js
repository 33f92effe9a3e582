// What the server sends and takes. Lengths are in cells, and y runs down the page.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number]} Cell */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @typedef {{at: Cell, corners: Point[], colour: number, letter: string | null}} Tile Colour 0 is neutral. */
/** @typedef {{layer: number, outline: Point[][]}} Slice */
/** @typedef {{tiles: Tile[], slices: Slice[]}} Figure Some cells, and their outline in each layer. */

/** @typedef {"turn" | "tip" | "spin" | "flip" | "change"} Motion */
/**
 * One way that a piece may lie, and the pose that each permitted motion leads to.
 * @typedef {Figure & {after: Partial<Record<Motion, number>>}} Pose
 */
/**
 * @typedef {object} Piece
 * @property {string} name
 * @property {string} fill
 * @property {string} ink
 * @property {number} least The fewest copies in a solution.
 * @property {number | null} most The most, if there is a limit.
 * @property {Pose[]} poses
 */

/** @typedef {{piece: number, pose: number, at: Cell}} Placed A pose, moved by `at`. */
/** @typedef {{grade: number, given: number}} Challenge So many pieces of the position, its first, may not move. */
/** @typedef {{placed: Placed[], open: string[], challenge: Challenge | null}} Position `open` has labels of cells. */
/** @typedef {{label: string | null, kind: "plain" | "optional" | "open", group: number | null}} Marking */
/** @typedef {{cell: Cell, point: Point}} Step A move that maps the lattice onto itself. */
/** @typedef {Figure & {neighbours: number[]}} Fragment A piece of a jigsaw, where it belongs. */

/**
 * @typedef {object} Puzzle
 * @property {string} identity It differs from that of any other puzzle, and with a jigsaw's picture.
 * @property {string} title
 * @property {string} rules
 * @property {boolean} solid Whether the board has layers. The first is at the bottom.
 * @property {boolean} balls Whether the cells are balls.
 * @property {Cell} periods Along each axis, the way round a board that wraps, or 0.
 * @property {boolean} locks Whether a solution may fail to come apart, and the server can tell.
 * @property {boolean} packs Whether the aim is to cover the most cells.
 * @property {[Step, Step]} steps Along a row, and to the next row.
 * @property {Step} ascent To the next layer.
 * @property {Figure} board
 * @property {Marking[]} markings One for each tile of the board, as the game starts.
 * @property {string[]} groups Their names. One cell of each stays open.
 * @property {Piece[]} pieces
 * @property {Placed[]} start
 * @property {Fragment[] | null} jigsaw
 */

/** @typedef {{refusal: string | null, cells: Cell[]}} Verdict With the cells at fault. */
/** @typedef {{reason: string | null, cells: Cell[]}} DeadEnd */
/** @typedef {{solved: boolean, total: string | null, at_least: string | null} & Partial<DeadEnd>} Tally */
/** @typedef {{outcome: "found", add: Placed[]}} Finding */
/** @typedef {Finding & {covered: number, bound: number, solved: boolean}} Best No packing covers more than `bound`. */
/** @typedef {{outcome: "undecided"}} Undecided */
/** @typedef {({outcome: "none"} & DeadEnd) | Undecided} Failure */
/** @typedef {Finding | Failure} Advice */

/**
 * For each piece and each tile of the board, the share of the `total` solutions in which the piece covers it.
 * @typedef {{outcome: "found", total: string, chances: number[][]}} Heat
 */

/** @typedef {{slide: number[], held: number[], by: Cell, joins: boolean}} Move It names places in a position. */
/** @typedef {{outcome: "apart", level: number[], moves: Move[]}} Building Its moves are in the order of building. */
/**
 * Whether a solution comes apart. One that was not asked about is "unjudged".
 * @typedef {Building | {outcome: "locked" | "undecided" | "unjudged"}} Parting
 */

/** @typedef {{outcome: "found", given: Placed[]} | {outcome: "none", solvable: boolean} | Undecided} Card */

/**
 * By the route.
 * @typedef {object} Replies
 * @property {Verdict} check
 * @property {Tally} count
 * @property {Heat | Failure} heat
 * @property {Advice} hint
 * @property {Advice} solve
 * @property {Best | Failure} best
 * @property {Parting} apart
 * @property {Card} card
 */

export {};
