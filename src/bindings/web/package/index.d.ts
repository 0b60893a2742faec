/** A running engine. It speaks the protocol of `protocol.md`. */
export interface Engine {
  /** Hands over one or more whole lines, without waiting for their replies. After `quit` or `close` it does nothing. */
  send(lines: string): void;
  /** Ends the engine at once. No more lines are heard. Node does not exit while an engine is open. */
  close(): void;
}

export interface EngineOptions {
  /**
   * Where `engine.wasm`, `worker.js` and the `.bin` files are, if a bundler has moved the code away from them. In a
   * browser it is the URL of their folder, which may be relative to the page. In Node it is a path or a `file:` URL.
   */
  assets?: string | URL;
  /** Called if the engine crashes or its net cannot be downloaded, after which it is closed. By default the error is thrown. */
  onError?: (error: Error) => void;
}

/**
 * Starts an engine in a worker of its own. It rejects if the engine cannot be loaded.
 * @param onLine Gets each line of reply, without a line end.
 */
export function createEngine(onLine: (line: string) => void, options?: EngineOptions): Promise<Engine>;
