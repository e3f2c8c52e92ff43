// Starts the page: its language, its two tabs, and what it says about the engine.

import { fillSelect, partsOf, reporting, switcher } from "./dom.js";
import { offerEngine } from "./engine.js";
import { t, usePageLanguage } from "./messages.js";
import { ask } from "./server.js";
import { Settings } from "./write/settings.js";
import { startWriting } from "./write/tab.js";

export async function start(root) {
  const part = partsOf(root);
  await reporting(part("alert"), async () => {
    const setup = await ask("editor/setup");
    const settings = new Settings(setup);

    async function translate() {
      usePageLanguage(root, settings.ui, settings.ui === "en" ? {} : await ask(`editor/messages/${settings.ui}`));
      const where = setup.isTeacher
        ? t("Your text stays on this computer.")
        : t("Your text is checked on your teacher's computer, and is not saved there.");
      part("privacy").textContent = setup.remoteHost
        ? t("Your text is sent to another machine, {host}, to be corrected.", { host: setup.remoteHost })
        : where;
      part("privacy").classList.toggle("gp-remote", Boolean(setup.remoteHost));
    }

    await translate();
    const writing = startWriting(part("write"), setup, settings);
    fillSelect(part("ui"), Object.entries(setup.pageLanguages), settings.ui);
    part("ui").onchange = reporting(part("alert"), async () => {
      settings.set({ ui: part("ui").value });
      await translate();
      writing.translated();
    });
    root.querySelector(".gp").classList.remove("gp-starting");
    if (!setup.isTeacher) return part("class").remove();

    let classTab;
    const openClass = async () => (classTab ??= (await import("./class/tab.js")).startClass(part("class"), setup));
    part("tabs").hidden = false;
    const show = switcher(part("tabs"), part, (name) => {
      sessionStorage.setItem("greenpen-tab", name);
      if (name === "class") openClass();
    });
    show(sessionStorage.getItem("greenpen-tab") ?? "write");
    await offerEngine(part("offer"), writing.recheck);
  })();
}
