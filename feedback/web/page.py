"""The Gradio Blocks page. The editor itself is in `static/`."""

import json
from typing import Any

import gradio as gr
from fastapi import FastAPI

from feedback.languages import LANGUAGES
from feedback.paths import packaged
from feedback.review import LONGEST_TEXT, Reviewer
from feedback.web.checking import answer
from feedback.web.examples import EXAMPLES

STATIC_ROUTE = "/greenpen"
_REGIONS = {
    "en-GB": "English (British)",
    "en-US": "English (American)",
    "de-DE": "German (Germany)",
    "de-CH": "German (Swiss)",
}
_HEADER = """
<header class="gp-header"><h1>Greenpen</h1><p>Feedback on your writing. Your text stays on this computer.</p></header>
"""
_START_EDITOR = f"""
import("{STATIC_ROUTE}/page.js")
  .then((page) => page.start(element, (request) => server.check(request), {LONGEST_TEXT}));
"""


def mount_page(app: FastAPI, reviewer: Reviewer, host: str) -> None:
    gr.mount_gradio_app(
        app,
        _build(reviewer),
        "/",
        server_name=host,
        footer_links=[],
        run_history=False,
        ssr_mode=False,
        enable_monitoring=False,
        mcp_server=False,
        app_kwargs={"docs_url": None, "redoc_url": None},
        theme=gr.themes.Base(primary_hue="emerald", neutral_hue="stone", font=["system-ui", "sans-serif"]),
        head=f'<link rel="stylesheet" href="{STATIC_ROUTE}/page.css">',
        favicon_path=str(packaged("static") / "icon.svg"),
    )


def _build(reviewer: Reviewer) -> gr.Blocks:
    def check(request: object) -> dict[str, Any]:
        return answer(reviewer, request)

    names = {code: language.name for code, language in LANGUAGES.items()} | _REGIONS
    languages = [("Detect the language", ""), *sorted((name, tag) for tag, name in names.items())]
    styles = [("Minimal: errors only", "minimal"), ("Fluency: wording too", "fluency")]
    with gr.Blocks(title="Greenpen", analytics_enabled=False) as page:
        gr.HTML(_HEADER, js_on_load=None)
        with gr.Row():
            language = gr.Dropdown(languages, value="", label="Language", filterable=False, interactive=True)
            style = gr.Radio(styles, value="minimal", label="Style", interactive=True)
        # The template never changes: an update from Python would destroy the editor.
        template = (packaged("static") / "page.html").read_text(encoding="utf-8")
        gr.HTML(html_template=template, js_on_load=_START_EDITOR, server_functions=[check], apply_default_css=False)
        with gr.Row():
            for name, text in EXAMPLES.items():
                example = gr.Button(f"Try an example in {name}", size="md")
                example.click(None, js=_on_editor("", f"showExample({json.dumps(text)})"))
        for control in (language, style):
            control.change(None, [language, style], js=_on_editor("language, style", "choose(language, style)"))
    return page  # type: ignore[no-any-return]


def _on_editor(parameters: str, call: str) -> str:
    """JavaScript that calls the editor once it has started."""
    return f"async ({parameters}) => {{ (await (await import('{STATIC_ROUTE}/page.js')).editor).{call}; }}"
