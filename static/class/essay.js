// One pupil's essay in the editor, with the teacher's decisions on its marks.

import { card, navigateCards, renderCards } from "../cards.js";
import { EditorState } from "../codemirror.js";
import { button, element, fillSelect, partsOf } from "../dom.js";
import { createEditor, showFinding } from "../editor.js";
import { findingsChanged, keyOf, openFindings, setFindings } from "../findings.js";
import { ask } from "../server.js";

const KEYS = { a: "accept", r: "reject", u: "reopen", e: "change", c: "comment" };
const DECISIONS = { accepted: "✓ accepted", rejected: "✗ rejected" };
const DRAFTS = { new: "new", still: "still there" };

// The least sure corrections come first, then the doubts, which pupils see only if she accepts them.
const rank = (finding) => (finding.kind === "unchecked" ? -1 : finding.kind === "doubt" ? 2 : finding.confidence);
const ordered = (state) => openFindings(state).toSorted((a, b) => rank(a) - rank(b));

export function startEssay(root, { setup, guarded, refresh, nextToReview, classState }) {
  const part = partsOf(root);
  let essay = null;
  let queue = Promise.resolve();

  const view = createEditor({
    parent: part("editor"),
    cards: () => part("cards"),
    label: () => "The pupil's text",
    extensions: EditorState.readOnly.of(true),
    onUpdate(update) {
      if (findingsChanged(update)) renderCards(part("cards"), ordered(update.state), build);
      if (update.selectionSet && part("own").open) prefill();
    },
  });

  // In the order of her keys, however fast she presses them.
  const inTurn = (action) => (queue = queue.then(guarded(action)));

  function show(loaded) {
    const isNew = loaded?.id !== essay?.id;
    essay = loaded;
    root.hidden = !essay;
    if (!essay) return;
    const changes = isNew ? { from: 0, to: view.state.doc.length, insert: essay.text } : [];
    view.dispatch({ changes, effects: setFindings.of(essay.findings) });
    view.contentDOM.lang = classState().settings.language;
    if (isNew) [part("note").value, part("name").value] = [essay.note, essay.name];
    if (isNew)
      showFinding(
        view,
        ordered(view.state).find((finding) => finding.decision === "open"),
      );
    part("problem").textContent = [essay.problem, ...essay.notices].join(" ");
    part("anyway").hidden = !(essay.problem && essay.text);
    part("reviewed").checked = essay.reviewed;
    const { fixed, still, new: fresh } = essay.progress ?? {};
    const listed = fixed?.length ? ` (${fixed.map(([old, right]) => `${old} → ${right}`).join(", ")})` : "";
    part("drafts").textContent = fixed
      ? `Since the first draft: ${fixed.length} fixed${listed}, ${still} still there, ${fresh} new.`
      : "";
  }

  function send(path, body, then = () => {}) {
    const { id } = essay;
    return inTurn(async () => {
      const answer = await ask(`teacher/class/essays/${id}${path}`, body);
      if (id === essay?.id) show(answer);
      await refresh();
      await then();
    });
  }

  function decide(finding, decision) {
    const open = ordered(view.state);
    const at = open.findIndex((other) => keyOf(other) === keyOf(finding));
    send("/marks", { ...finding, action: "decide", decision });
    if (decision !== "open")
      showFinding(view, open.slice(at + 1).find((other) => other.decision === "open") ?? finding);
  }

  function field(finding, name, label, value, action) {
    const input = element("input", {
      className: `gp-${name}-box`,
      defaultValue: value,
      ariaLabel: label,
      placeholder: label,
      spellcheck: false,
    });
    if (name === "comment") input.setAttribute("list", "gp-comments");
    const form = element(
      "form",
      "gp-attempt",
      input,
      element("button", "", name === "comment" ? "Save comment" : "Change"),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      form.closest(".gp-card").firstChild.focus();
      send("/marks", { ...finding, ...action(input.value) });
    };
    return form;
  }

  function build(finding) {
    if (finding.kind === "unchecked")
      return card(view, finding, { title: "Not checked", body: () => [element("p", "", finding.note)] });
    const name = setup.topics[finding.topic]?.name ?? "Comment";
    const hidden = !finding.shown && finding.decision !== "rejected" && "hidden from the pupil";
    const title = [name, finding.by_teacher && "yours", DECISIONS[finding.decision], DRAFTS[finding.draft], hidden]
      .filter(Boolean)
      .join(" · ");
    const ofTheModel = finding.replacement !== null && !finding.by_teacher;
    const approve = guarded(() =>
      refresh("/shared", { approved_topics: [...new Set([...classState().approved_topics, finding.topic])] }),
    );
    const body = () => [
      element("p", "", finding.note || (finding.kind === "doubt" ? setup.topics.doubt.hint : "")),
      element(
        "div",
        "gp-actions",
        button("gp-primary", () => decide(finding, "accepted"), "Accept"),
        button("gp-reject", () => decide(finding, "rejected"), "Reject"),
        finding.decision !== "open" && button("gp-reopen", () => decide(finding, "open"), "Undo"),
      ),
      field(
        finding,
        "change",
        "Your correction",
        finding.replacement ?? view.state.sliceDoc(finding.from, finding.to),
        (changed_to) => ({ action: "change", changed_to }),
      ),
      field(finding, "comment", "Your comment", finding.comment, (comment) => ({ action: "comment", comment })),
      ofTheModel &&
        element(
          "div",
          "gp-actions",
          button("", approve, `Approve “${name}” for the class`),
          button(
            "",
            () => send("/marks", { ...finding, action: "reject_everywhere" }),
            "Reject this edit for the class",
          ),
        ),
    ];
    return card(view, finding, { title, withAnswer: true, body });
  }

  async function open(id, focus = false) {
    show(id ? await ask(`teacher/class/essays/${id}`) : null);
    if (focus && essay) (part("cards").querySelector(".gp-active .gp-open") ?? part("cards")).focus();
  }

  function prefill() {
    const { from, to } = view.state.selection.main;
    part("own-text").value = view.state.sliceDoc(from, to);
  }

  const finish = () =>
    send("", { reviewed: true }, async () => nextToReview() && (await open(nextToReview(), true), refresh()));

  navigateCards(part("cards"), view, ordered);
  root.addEventListener("keydown", (event) => {
    if (event.target.matches("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, active] = [
      event.key.toLowerCase(),
      ordered(view.state).find((finding) => finding.active && finding.decision),
    ];
    const decision = { accept: "accepted", reject: "rejected", reopen: "open" }[KEYS[key]];
    if (key === "n") finish();
    else if (key === "m") ((part("own").open = true), prefill(), part("own-text").select());
    else if (active && decision) decide(active, decision);
    else if (active && KEYS[key]) part(`${KEYS[key]}-box`).select();
    else return;
    event.preventDefault();
  });
  const kinds = Object.entries(setup.topics).filter(([topic]) => topic !== "doubt");
  fillSelect(
    part("own-topic"),
    kinds.map(([topic, { name }]) => [topic, name]),
    "word_choice",
  );
  part("own").ontoggle = () => document.activeElement === part("own-text") || prefill();
  part("own-form").onsubmit = (event) => {
    event.preventDefault();
    const { from, to } = view.state.selection.main;
    const own = {
      from,
      to,
      action: "add",
      changed_to: part("own-text").value,
      comment: part("own-comment").value,
      topic: part("own-topic").value,
    };
    send("/marks", own, () => ((part("own-comment").value = ""), (part("own").open = false), view.focus()));
  };
  part("note").onchange = () => send("", { note: part("note").value });
  part("name").onchange = () => send("", { name: part("name").value }, () => (part("name").value = essay.name));
  part("reviewed").onchange = () => send("", { reviewed: part("reviewed").checked });
  part("anyway").onclick = () => send("", { mark_anyway: true }, () => open(essay.id));
  part("next").onclick = finish;
  return { open, id: () => essay?.id, settled: () => queue };
}
