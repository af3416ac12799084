import { button, clearComplaint, element, find, setText } from "../dom.js";
import type { Jobs, Order, Report } from "./jobs.js";

/** Runs long work in a worker, one job at a time, and shows its progress. */
export class Work {
  #cancel: (() => void) | undefined;

  constructor(readonly module: WebAssembly.Module) {
    button("cancel").hidden = false;
    button("cancel").onclick = () => this.cancel();
  }

  cancel(): void {
    this.#cancel?.();
  }

  /**
   * Runs a job in place of any that is under way. A job that is cancelled gives `undefined`. Each has a worker of its own,
   * since ending that is the one way to stop a call, and it also frees the job's memory.
   */
  run<Name extends keyof Jobs>(
    label: string,
    job: Name,
    ...parameters: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>> | undefined> {
    this.cancel();
    clearComplaint();
    const progress = find("busy-progress", HTMLProgressElement);
    progress.removeAttribute("value");
    setText("busy-label", label);
    element("busy").hidden = false;

    const worker = new Worker(new URL("worker.js", document.baseURI), { type: "module" });
    return new Promise((resolve, reject) => {
      const end = (settle: () => void): void => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
        element("busy").hidden = true;
        this.#cancel = undefined;
        settle();
      };
      this.#cancel = () => end(() => resolve(undefined));
      worker.onerror = () => end(() => reject(new Error("The page's worker could not run.")));
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("share" in data) progress.value = data.share;
        else if ("error" in data) end(() => reject(new Error(data.error)));
        else end(() => resolve(data.result as Awaited<ReturnType<Jobs[Name]>>));
      };
      worker.postMessage({ module: this.module, job, parameters } satisfies Order);
    });
  }
}
