"""The Gradio Blocks page. The editor itself is in `static/`."""

import gradio as gr
from fastapi import FastAPI

from feedback.paths import packaged

STATIC_ROUTE = "/greenpen/static"


def mount_page(app: FastAPI) -> None:
    with gr.Blocks(title="Greenpen", analytics_enabled=False) as page:
        # The template never changes: an update from Python would destroy the editor.
        gr.HTML(
            html_template=(packaged("static") / "page.html").read_text(encoding="utf-8"),
            js_on_load=f'import("{STATIC_ROUTE}/page.js").then((page) => page.start(element));',
            apply_default_css=False,
            padding=False,
        )
    gr.mount_gradio_app(
        app,
        page,
        "/",
        server_name="127.0.0.1",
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
