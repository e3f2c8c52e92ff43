// Puts the editor, the cards and the buttons together.

import { renderCards } from "./cards.js";
import { Checker } from "./checker.js";
import {
  EditorState,
  EditorView,
  history,
  historyKeymap,
  isolateHistory,
  keymap,
  placeholder,
  standardKeymap,
  undo,
  undoDepth,
} from "./codemirror.js";
import { dismiss, findings, findingsChanged, keyOf, openFindings, setActive, setFindings } from "./findings.js";

const DRAFT = "greenpen-draft";
const ownUndoStep = isolateHistory.of("full");

let started;
// What Gradio's controls can ask of the editor. They may be clicked before it has started.
export const editor = new Promise((resolve) => (started = resolve));

const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const asChange = ({ from, to, replacement }) => ({ from, to, insert: replacement });

function summary(open, status) {
  if (status.error) return `Not checked. ${status.error}`;
  if (status.progress < 1) return status.progress ? `Checking… ${Math.round(100 * status.progress)}%` : "Checking…";
  const parts = [
    ["error", "correction", "corrections"],
    ["style", "style suggestion", "style suggestions"],
    ["doubt", "word to look at", "words to look at"],
    ["unchecked", "part not checked", "parts not checked"],
  ].flatMap(([kind, one, many]) => {
    const count = open.filter((finding) => finding.kind === kind).length;
    return count ? [counted(count, one, many)] : [];
  });
  return parts.join(", ") || "Nothing more found. Greenpen does not catch every error.";
}

export function start(root, ask, longestText) {
  const part = (name) => root.querySelector(`.gp-${name}`);
  let status = { progress: 1 };
  let example;

  const view = new EditorView({
    parent: part("editor"),
    state: EditorState.create({
      doc: sessionStorage.getItem(DRAFT) ?? "",
      extensions: [
        findings,
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        placeholder("Paste or type your text here."),
        EditorView.lineWrapping,
        // The browser's own checker may send text to its maker.
        EditorView.contentAttributes.of({ "aria-label": "Your text", spellcheck: "false", "data-gramm": "false" }),
        EditorView.updateListener.of(onUpdate),
      ],
    }),
  });
  const checker = new Checker(view, ask, longestText, (latest) => {
    status = latest;
    if (latest.quality) part("quality").textContent = latest.quality;
    if (latest.language) view.contentDOM.lang = latest.language;
    render();
  });

  function following(finding) {
    const open = openFindings(view.state);
    const at = open.findIndex((other) => keyOf(other) === keyOf(finding));
    return open[at + 1] ?? open[at - 1] ?? null;
  }

  const actions = {
    open(finding) {
      view.dispatch({ effects: [setActive.of(finding), EditorView.scrollIntoView(finding.from, { y: "nearest" })] });
    },
    accept(finding) {
      view.dispatch({ effects: setActive.of(following(finding)) });
      view.dispatch({ changes: asChange(finding), annotations: ownUndoStep });
    },
    dismiss(finding) {
      view.dispatch({ effects: [dismiss.of(finding), setActive.of(following(finding))], annotations: ownUndoStep });
    },
  };

  function onUpdate(update) {
    if (update.docChanged) {
      const typed = update.transactions.some((each) => each.isUserEvent("input.type") || each.isUserEvent("delete"));
      checker.schedule(typed || update.view.composing ? undefined : 0);
      if (update.state.doc.length <= 2 * longestText) sessionStorage.setItem(DRAFT, update.state.doc.toString());
    } else if (findingsChanged(update)) {
      render();
    }
  }

  function render() {
    const open = openFindings(view.state);
    const words = view.state.doc.toString().match(/\S+/g)?.length ?? 0;
    renderCards(part("cards"), view.state.doc, open, actions);
    part("status").textContent = words ? summary(open, status) : "Feedback appears here as you write.";
    part("status").classList.toggle("gp-failed", Boolean(status.error));
    part("count").textContent = [counted(words, "word", "words"), words && status.languageName].filter(Boolean).join(" · ");
    part("quality").hidden = !words || Boolean(status.error);
    part("retry").hidden = !status.error;
    part("accept-all").hidden = !open.some((finding) => finding.replacement !== null);
    part("undo").disabled = !undoDepth(view.state);
    part("copy").disabled = !words;
    part("copy").textContent = "Copy text";
  }

  part("undo").onclick = () => undo(view);
  part("retry").onclick = () => checker.schedule(0);
  part("accept-all").onclick = () => {
    const changes = openFindings(view.state).filter((finding) => finding.replacement !== null);
    view.dispatch({ changes: changes.map(asChange), annotations: ownUndoStep });
  };
  part("copy").onclick = async () => {
    try {
      await navigator.clipboard.writeText(view.state.doc.toString());
      part("copy").textContent = "Copied";
    } catch {
      view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
      view.focus();
      part("copy").textContent = "Selected: now copy it";
    }
  };

  started({
    choose(language, style) {
      checker.settings = { language: language ?? "", style };
      view.dispatch({ effects: setFindings.of([]) });
      checker.schedule(0);
    },
    showExample(text) {
      const own = view.state.doc.length && view.state.doc.toString() !== example;
      if (own && !confirm("Replace your text with the example? Undo brings it back.")) return;
      example = text;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: ownUndoStep });
    },
  });
  if (view.state.doc.length) checker.schedule(0);
  else render();
}
