// What the pool and a worker say to each other.

export interface Message {
  /** Only in a worker's first message. */
  setup?: { module: WebAssembly.Module; weights?: Record<string, ArrayBuffer> };
  /** The route. */
  name: string;
  /** The request, as JSON. */
  body: string;
  token: string | Int32Array;
}

/** An answer or a refusal, as the HTTP API words it. */
export interface Outcome {
  isAnswer: boolean;
  json: string;
}

/** After a failure the worker is of no more use. */
export type Reply = Outcome | { failure: string };
