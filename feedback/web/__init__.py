"""The Gradio page and the server around it."""
