// Stands in for the server's event stream. Here there is nobody else to hear from, and only a tournament's clock
// changes a page by itself. So Python is asked once, and again every second if its answer tells the time.
const BEAT_MS = 1000;
const HEADERS = { Accept: "application/json", "X-Background": "1" };

// Returns an EventSource class for the frame `view`. Its timers are the frame's, and end with it.
export function eventSourceFor(view) {
  return class extends EventTarget {
    #isClosed = false;

    constructor(address) {
      super();
      this.#ask(address);
    }

    close() {
      this.#isClosed = true;
    }

    async #ask(address) {
      const response = await view.fetch(address, { headers: HEADERS });
      const data = await response.text();
      if (this.#isClosed) return;
      this.dispatchEvent(new MessageEvent(response.ok ? "message" : "error", { data }));
      if (response.ok && "now" in JSON.parse(data)) this.#afterABeat(() => this.#ask(address));
      else this.#ping();
    }

    #ping() {
      this.#afterABeat(() => {
        this.dispatchEvent(new MessageEvent("ping"));
        this.#ping();
      });
    }

    #afterABeat(action) {
      view.setTimeout(() => this.#isClosed || action(), BEAT_MS);
    }
  };
}
