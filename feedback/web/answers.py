"""What all routes share: their errors, and how they hand out a file."""

from urllib.parse import quote

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from pydantic import BaseModel

from feedback.errors import GreenpenError, TooLarge, Unavailable


class Fault(BaseModel):
    detail: str


def answer_errors(app: FastAPI) -> None:
    def fault(request: Request, status: int, message: str) -> Response:
        """As plain text for LanguageTool's clients, which show the body as it is."""
        message = message.encode(errors="replace").decode()
        if request.scope["path"].startswith("/v2/"):
            return PlainTextResponse(f"Error: {message}", status)
        return JSONResponse({"detail": message}, status)

    @app.exception_handler(GreenpenError)
    def refused(request: Request, error: GreenpenError) -> Response:
        return fault(request, {TooLarge: 413, Unavailable: 503}.get(type(error), 400), str(error))

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        """Without FastAPI's echo of the input."""
        causes = (f"{'.'.join(map(str, own['loc'][1:] or own['loc']))}: {own['msg']}" for own in error.errors()[:3])
        return fault(request, 400, f"The request is malformed ({'; '.join(causes)}).")


def attachment(name: str, content: bytes) -> Response:
    headers = {"content-disposition": f"attachment; filename*=utf-8''{quote(name)}", "cache-control": "no-store"}
    return Response(content, headers=headers, media_type="application/octet-stream")
