// Offers the language model's download on a machine with a GPU.

import { partsOf, reporting } from "./dom.js";
import { t } from "./messages.js";
import { ask } from "./server.js";

const POLL_MS = 1000;

export async function offerEngine(root, onReady) {
  const part = partsOf(root);

  function show(state) {
    const running = state.downloaded !== null;
    const values = {
      model: state.model,
      size: (state.size / 1e9).toFixed(1),
      done: (state.downloaded / 1e9).toFixed(1),
    };
    if (!root.hidden && state.engine === "llm") onReady();
    root.hidden = !state.offered;
    part("offer-text").textContent = running
      ? t("Downloading the language model: {done} of {size} GB.", values)
      : t(
          "This computer has a graphics card, so it can also run a language model, {model}. The download is {size} GB.",
          values,
        );
    part("offer-failure").textContent = state.failure;
    part("download").hidden = running;
    Object.assign(part("progress"), { hidden: !running, max: state.size, value: state.downloaded ?? 0 });
    if (running) setTimeout(() => follow("teacher/engine"), POLL_MS);
  }

  const follow = reporting(part("offer-failure"), async (...request) => show(await ask(...request)));
  part("download").onclick = () => follow("teacher/engine/download", {});
  await follow("teacher/engine");
}
