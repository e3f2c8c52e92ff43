// Requests to the app. A failure is thrown with a message for the user.

import { t } from "./messages.js";

export const unreachable = () =>
  new Error(t("Greenpen did not answer. Make sure that it is still running, then try again."));
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

async function send(path, body, signal) {
  const options = { signal };
  if (body instanceof Blob) Object.assign(options, { method: "POST", body });
  else if (body)
    Object.assign(options, {
      method: "POST",
      body: JSON.stringify(body, wellFormed),
      headers: { "content-type": "application/json" },
    });
  const response = await fetch(`/greenpen/${path}`, options).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  const text = await response.text();
  throw new Error(response.headers.get("content-type") === "application/json" ? JSON.parse(text).detail : text);
}

export const ask = async (path, body) => (await send(path, body)).json();

export const upload = (path, file) =>
  ask(`${path}?${new URLSearchParams({ name: file.webkitRelativePath?.replace(/^[^/]*\//, "") || file.name })}`, file);

// Yields the lines that have arrived, as a list each time.
export async function* stream(path, body, signal) {
  const reader = (await send(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    yield lines.map((line) => JSON.parse(line));
  }
}

export async function download(path, body, name) {
  const href = URL.createObjectURL(await (await send(path, body)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
