/**
 * Text such as `"1 2 3/4 5 6/7 0 8"`, the tiles in reading order, or the rows. The blank is 0,
 * and a wall is `"="`.
 */
export type Board = string | ArrayLike<number | string> | readonly ArrayLike<number | string>[];

/** A name, or a board in which `?` takes any tile. */
export type Goal = "last" | "first" | "snail" | "rows" | "fringe" | (string & {}) | Board;

/** The direction in which the blank goes. */
export type Move = "u" | "d" | "l" | "r";

/** The blank's directions (`rrd`), the tiles' with counts (`L2U`), or the tiles moved (`4 5 6`). */
export type Notation = "blank" | "tile" | "numbers";

/** What counts: each tile moved, each slide of the tiles in one line, or each moved tile's number. */
export type Metric = "stm" | "mtm" | "heavy";

/** What it costs to move each tile, in the order of their labels: positive whole numbers. */
export type Costs = string | readonly number[];

export interface Options {
  /** Aborting it rejects the call with the signal's reason, and stops the search. */
  signal?: AbortSignal;
}

export interface BoardRequest {
  /** Up to 32x32. */
  board: Board;
  /** The default is `"last"`: the tiles in order, and then the blank. */
  goal?: Goal;
  /** Such as `"4x3"`, width first, for a flat list that is not square. */
  size?: string;
  /** The blank's label, where that is an ordinary number. */
  blank?: number | string;
  /** Whether labels may repeat, in the board and its goal. Tiles with one label are alike. */
  repeats?: boolean;
  /** How moves are counted. The default is `"stm"`. */
  metric?: Metric;
  costs?: Costs;
  /** Such as `"250ms"`, up to `"10s"`. The default is 1 s, or 10 s for up to 16 cells. */
  time_limit?: string;
}

export interface SolveRequest extends BoardRequest {
  /** How the solution is written. The default is `"blank"`. */
  moves?: Notation;
  /** Whether to prove the solution, and list each move that begins a shortest one. */
  best_moves?: boolean;
  /** Solves as a person does, in `stages`, with no search. */
  method?: "rows" | "fringe";
}

export interface Stage {
  /** What to do, in plain words. */
  title: string;
  moves: string;
  /** The cells that it finishes, from 0 in reading order. */
  cells: number[];
  /** The label of the tile that it is mainly about, and the cells that this goes from and to. */
  tile: number;
  from: number;
  to: number;
  /** The moves as named manoeuvres, each with its number of moves. */
  manoeuvres: [string, number][];
}

export interface Solved {
  /** `"limit"` only if `best_moves` were asked for, and the time ended first. */
  status: "solved" | "limit";
  width: number;
  height: number;
  moves: string;
  length: number;
  /** Whether the solution is proven shortest. */
  optimal: boolean;
  /** No solution is shorter than this. */
  lower_bound: number;
  nodes: number;
  /** The time searched, without building tables. */
  seconds: number;
  best_moves?: string[];
  stages?: Stage[];
}

export interface Unsolvable {
  status: "unsolvable";
  width: number;
  height: number;
  /** The named goals that the board can reach. */
  reachable_goals: string[];
}

export interface DealRequest {
  /** Such as `"4x4"`, width first. */
  size: string;
  /** The default is `"hard"`, a uniformly random board. */
  difficulty?: "easy" | "medium" | "hard";
  /** Instead of a difficulty, the exact length of the shortest solution. */
  distance?: number;
  /** How the distance is counted. */
  metric?: Metric;
  costs?: Costs;
  /** A goal with walls deals boards with them. */
  goal?: Goal;
  /** Whether the goal's labels may repeat. */
  repeats?: boolean;
  /** A whole number. It deals the same board on every platform and in every release. */
  seed?: number;
}

export interface LevelsRequest extends Omit<DealRequest, "size" | "difficulty" | "distance"> {
  /** The default is the goal's, or else 4x4. */
  size?: string;
  /** How many boards to deal, at most 1,000. */
  levels: number;
  /** The least and the most that they need, as in `"5..20"` or `[5, 20]`. */
  distance: string | readonly [number, number];
  /** How the solutions are written. */
  moves?: Notation;
}

export interface Level {
  /** Its rows, with slashes. */
  board: string;
  /** The length of its shortest solution, which is `moves`. */
  distance: number;
  moves: string;
}

export interface Puzzle {
  width: number;
  height: number;
  /** The board in reading order, with each tile once, from 1, and the blank as 0. */
  tiles: number[];
  /** The goal in the same way or, if many boards are solved, one of them. */
  goal: number[];
  /** For each tile, from 0, what the request called it. */
  labels: string[];
  /** Only if many boards are solved: the class of each tile. */
  classes?: number[];
  /** With `classes`, the class that each cell asks for, or `null` for any. */
  wanted?: (number | null)[];
  /** The cells that are walls, if any. Each holds one of the highest tiles, whose label is `=`. */
  walls?: number[];
  solvable: boolean;
  /** If it is not solvable, a sentence that says why. */
  explanation?: string;
  /** If it is not solvable, the named goals that it does reach. */
  reachable_goals?: string[];
  /** Two cells whose tiles make it solvable if they are exchanged. */
  exchange?: [number, number];
  /** The proof: each move changes both by one, and one is odd and the other even. */
  parity?: { swaps: number; blank_distance: number };
  /** If it was dealt at a distance, the length of its shortest solution. */
  distance?: number;
}

/** `move`, `cell` and `tile` are always about the tile beside the blank. */
export interface Hint {
  /** The direction in which the blank goes. */
  move: Move;
  /** The cell of the tile to slide, in reading order from 0. */
  cell: number;
  /** That tile's label. */
  tile: number;
  /** The whole move, with a letter for each tile. Only in `"mtm"` can it be longer than one. */
  slide: string;
  /** The moves to the goal if hints are followed, this one included. */
  remaining: number;
  /** Whether no way is shorter. */
  optimal: boolean;
}

export interface VerifyRequest extends BoardRequest {
  /** Moves, or the word `"unsolvable"`. */
  solution: string;
  /** How the moves are written. */
  moves?: Notation;
}

/** A right answer. It has no lengths if the board was rightly called unsolvable. */
export interface Correct {
  status: "correct";
  /** In the metric. */
  length?: number;
  multi_tile_length?: number;
  /** No solution is shorter than this. */
  lower_bound?: number;
  /** The least length, or `null` if that was not proven in time. */
  shortest?: number | null;
}

export interface Wrong {
  status: "wrong";
  /** Why the answer is not right. */
  error: string;
}

export interface ReviewRequest extends Partial<BoardRequest> {
  /** Moves that solve the board. Without a board they determine it, or have a `Scramble:` line. */
  solution: string;
  /** How the solution and the answer are written. */
  moves?: Notation;
}

export interface Review {
  status: "correct";
  length: number;
  /** The numbers of the moves that are proven to be mistakes, from 1. */
  mistakes: number[];
  /** The shortest solution found. */
  improved: string;
  improved_length: number;
  /** Whether that is proven shortest. */
  optimal: boolean;
  lower_bound: number;
  /** How many of the first moves could not be judged in time. */
  unjudged: number;
  /** One for each mistake. */
  details: {
    number: number;
    board?: string;
    played: string;
    better: string;
    distance: number;
    lost: number;
  }[];
  /** Shorter ways through the moves that were not judged. */
  shortcuts: { first: number; last: number; moves: string }[];
}

/** A picture, such as a canvas's `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  /** Four bytes a pixel, row by row from the top. */
  data: Uint8ClampedArray | Uint8Array;
  /** The x and y of the board's corners, clockwise from its top left. By default it is looked for. */
  corners?: readonly (readonly number[])[];
}

export interface AlikeRequest {
  /** Such as `"4x4"`, width first. */
  size: string;
  /** The whole picture. */
  picture: Pixels;
}

export interface Alike {
  /** For each cell, the first cell whose piece looks the same. Cells count from 0. */
  classes: number[];
}

export interface PictureRequest {
  /** Such as `"4x4"`, width first. By default it is found. */
  size?: string;
  /** The scrambled puzzle. */
  picture: Pixels;
  /** The picture that the tiles were cut from. */
  whole?: Pixels;
  goal?: Goal;
}

export interface PictureReading extends Puzzle {
  /** Whether the tiles were known by their numbers, and not by their pieces of a picture. */
  numbered: boolean;
  /** The x and y of the board's corners in the picture, clockwise from its top left. */
  corners: [number, number][];
  /** Why every cell is doubtful, if there is one cause. */
  doubt?: string;
  /** Whether no cell is doubtful. */
  sure: boolean;
  /** For each cell, from 0 to 1. */
  confidence: number[];
  /** The cells that a person should check. */
  doubtful: number[];
  /** The two cells whose pieces were swapped, if the best reading was unsolvable and uncertain. */
  swapped?: [number, number];
}

/** A request that was refused. The message names the cause. */
export class TaquinError extends Error {
  /** A field with which the request may succeed. */
  hint?: { blank?: string; size?: string; repeats?: boolean };
}

/**
 * Solves a board: up to 16 cells with a proven shortest solution, and beyond that with the shortest
 * found in time. That a board is unsolvable is an answer, not an error.
 */
export function solve(request: SolveRequest, options?: Options): Promise<Solved | Unsolvable>;

/** Deals a solvable board. */
export function deal(request: DealRequest, options?: Options): Promise<Puzzle>;

/** Deals different boards in rising order of proven distance. */
export function levels(request: LevelsRequest, options?: Options): Promise<Level[]>;

/**
 * The next move, or `null` if the board is solved. Following hints always reaches the goal, on a
 * board of any size. An unsolvable board is an error.
 */
export function hint(request: BoardRequest, options?: Options): Promise<Hint | null>;

/** Describes a board without searching. */
export function read(request: BoardRequest, options?: Options): Promise<Puzzle>;

/** Cuts a picture into pieces, and says which look the same. Give those one label, with `repeats`. */
export function alike(request: AlikeRequest, options?: Options): Promise<Alike>;

/** Finds and reads the board in a screenshot or a photo. Have a person check it unless `sure`. */
export function picture(request: PictureRequest, options?: Options): Promise<PictureReading>;

/** Says whether an answer is right, and how far from the shortest. Only an unreadable one rejects. */
export function verify(request: VerifyRequest, options?: Options): Promise<Correct | Wrong>;

/** Says where a solution lost moves, and finds a shorter one. */
export function review(request: ReviewRequest, options?: Options): Promise<Review>;
