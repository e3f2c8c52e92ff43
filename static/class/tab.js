// The Class tab: taking essays in, the marking's progress, the list of pupils, saving and exports.

import { button, element, partsOf, reporting } from "../dom.js";
import { ask, download, upload } from "../server.js";
import { startEssay } from "./essay.js";
import { startShared } from "./shared.js";

const POLL_MS = 500;
const LITTER = /(^|\/)(\.|~\$|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/;

export function startClass(root, setup) {
  const part = partsOf(root);
  const guarded = (action) => reporting(part("class-failure"), action);
  let state = { essays: [] };
  let poll;

  async function refresh(path = "", body = undefined) {
    const wasWaiting = state.essays.find((own) => own.id === essay.id())?.waiting;
    state = await ask(`teacher/class${path}`, body);
    clearTimeout(poll);
    if (state.marking)
      poll = setTimeout(() => refresh().catch((error) => (part("class-failure").textContent = error.message)), POLL_MS);
    const current = state.essays.find((own) => own.id === essay.id());
    if (!current) await essay.open(state.essays.find((own) => !own.waiting && !own.problem && !own.reviewed)?.id);
    else if (body || (wasWaiting && !current.waiting)) await essay.open(current.id);
    render();
  }

  function nextToReview() {
    const at = state.essays.findIndex((own) => own.id === essay.id());
    return [...state.essays.slice(at + 1), ...state.essays.slice(0, at)].find(
      (own) => !own.reviewed && !own.problem && !own.waiting,
    )?.id;
  }

  const essay = startEssay(part("essay"), { setup, guarded, refresh, nextToReview, classState: () => state });
  const shared = startShared(
    root,
    setup,
    guarded((changes) => refresh("/shared", changes)),
  );

  function row(own) {
    const condition = own.problem
      ? "⚠ Not marked"
      : own.waiting
        ? "Waiting"
        : `${own.reviewed ? "✓ Reviewed" : "○ Not reviewed"} · ${own.marks}`;
    const open = guarded(async () => (await essay.open(own.id, true), render()));
    const made = button(
      "gp-pupil",
      open,
      element("span", "", own.name),
      element("small", own.problem ? "gp-failed" : "", condition),
    );
    if (own.id === essay.id()) made.ariaCurrent = "true";
    made.dataset.id = own.id;
    return element("li", "", made);
  }

  function render() {
    const { essays, marking } = state;
    const count = (test) => essays.filter(test).length;
    const [waiting, marked] = [count((own) => own.waiting), count((own) => !own.waiting && !own.problem)];
    const rows = essays.map(row);
    const list = part("pupils");
    while (list.children.length > rows.length) list.lastChild.remove();
    rows.forEach(
      (made, n) =>
        made.isEqualNode(list.children[n] ?? null) ||
        (list.children[n] ? list.children[n].replaceWith(made) : list.append(made)),
    );
    const facts = [
      `${marking ? "Marking… " : ""}${marked} of ${essays.length} marked`,
      `${count((own) => own.reviewed)} reviewed`,
      count((own) => own.problem) && `${count((own) => own.problem)} could not be marked`,
      state.unsaved && "not saved",
    ];
    const empty = state.secondDrafts
      ? "Now add the second drafts."
      : "Add your class's essays: Word, OpenDocument, PDF, RTF or text files, a zip of them, or a form's CSV.";
    part("class-status").textContent = essays.length ? facts.filter(Boolean).join(" · ") : empty;
    if (state.failure) part("class-failure").textContent = state.failure;
    Object.assign(part("marking"), { hidden: !waiting, max: essays.length || 1, value: essays.length - waiting });
    part("stop").hidden = !marking;
    part("resume").hidden = marking || !waiting;
    for (const own of root.querySelectorAll(".gp-needs-class")) own.hidden = !essays.length;
    shared.render(state);
  }

  const mayDiscard = () => !state.unsaved || confirm("This class has not been saved. Go on without saving it?");

  const takeIn = guarded(async (given) => {
    const files = given.filter((file) => !LITTER.test(file.webkitRelativePath || file.name));
    const size = files.reduce((total, file) => total + file.size, 0);
    if (files.length > setup.mostFiles || size > setup.largestClass)
      throw new Error(`This is over the limit of ${setup.mostFiles} files and ${setup.largestClass / 1e6} MB.`);
    const failures = [];
    for (const [number, file] of files.entries()) {
      if (file.name.endsWith(".greenpen") && !mayDiscard()) continue;
      part("class-status").textContent = `Reading file ${number + 1} of ${files.length}…`;
      await upload("teacher/class/upload", file).catch((error) => failures.push(error.message));
    }
    await refresh("/do/mark", {});
    if (failures.length) throw new Error(failures.join(" "));
  });

  for (const name of ["files", "folder", "saved"]) {
    part(`add-${name}`).onclick = () => part(name).click();
    part(name).onchange = () => takeIn([...part(name).files]).then(() => (part(name).value = ""));
  }
  root.ondragover = (event) => event.preventDefault();
  root.ondrop = (event) =>
    event.dataTransfer.files.length && (event.preventDefault(), takeIn([...event.dataTransfer.files]));
  part("stop").onclick = guarded(() => refresh("/do/stop", {}));
  part("resume").onclick = guarded(() => refresh("/do/mark", {}));
  part("close").onclick = guarded(() => mayDiscard() && refresh("/do/close", {}));
  part("second").onclick = guarded(() => mayDiscard() && refresh("/do/second-drafts", {}));
  part("save").onclick = guarded(
    async () => (await essay.settled(), await download("teacher/class/save", {}, "class.greenpen"), refresh()),
  );
  part("export").onclick = guarded(async () => {
    part("class-status").textContent = "Making the files…";
    await essay.settled();
    await download("teacher/class/export", {}, "marked-class.zip").finally(render);
  });
  addEventListener("beforeunload", (event) => state.unsaved && event.preventDefault());
  guarded(refresh)();
  return root;
}
