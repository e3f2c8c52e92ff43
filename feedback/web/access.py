"""Decides who may ask the app for what, and keeps the page away from other servers."""

import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from feedback.classroom.intake import LARGEST_CLASS
from feedback.documents.reading import LARGEST_FILE

LOOPBACK = ("127.0.0.1", "localhost", "::1")
API_PATHS = ("/api/", "/v2/")
"""All that `--allow-origin` opens."""
TEACHER_PATH = "/greenpen/teacher/"
TOKEN_PATH = "/t/"
LARGEST_REQUEST = 3_000_000
_LARGER_REQUESTS = {f"{TEACHER_PATH}class/upload": LARGEST_CLASS, "/greenpen/editor/open": LARGEST_FILE}
# Gradio's routes for files, streams and proxying, none of which the page uses.
_UNUSED = tuple(f"/gradio_api/{name}" for name in ("upload", "file", "proxy", "stream/", "process_recording", "dev/"))
# Gradio needs inline and evaluated scripts. What matters here is that no other origin is allowed.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'; frame-ancestors 'none'"


@dataclass(frozen=True)
class Access:
    origins: tuple[str, ...] = ()
    pupil_token: str = ""
    """Without one, whoever can reach the app is its teacher."""
    teacher_token: str = ""

    @classmethod
    def for_host(cls, host: str, origins: tuple[str, ...] = (), token: str = "") -> "Access":
        """Beyond loopback there are always tokens. A `token` that is given also holds on loopback, behind a proxy."""
        if host in LOOPBACK and not token:
            return cls(origins)
        return cls(origins, token or secrets.token_urlsafe(12), secrets.token_urlsafe(24))


class Gate:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send) if scope["type"] == "lifespan" else None
        in_path = ""
        # Most LanguageTool clients can be given nothing but an address.
        if scope["path"].startswith(TOKEN_PATH):
            in_path, _, rest = scope["path"].removeprefix(TOKEN_PATH).partition("/")
            scope = {**scope, "path": f"/{rest}"}
        request = Request(scope)
        origin = request.headers.get("origin", "")
        let_in = scope["path"].startswith(API_PATHS) and bool(origin) and bool({origin, "*"} & {*self._access.origins})

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({"content-security-policy": _POLICY, "referrer-policy": "same-origin"})
                headers.update({"access-control-allow-origin": origin, "vary": "origin"} if let_in else {})
            await send(message)

        refusal = self._refuse_stranger(request, let_in) or self._check_token(request, in_path) or _refuse_body(request)
        return await (refusal or self._app)(scope, receive, send_with_headers)

    def _refuse_stranger(self, request: Request, let_in: bool) -> Response | None:
        host = request.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # Another site can point its name at this machine, but it cannot know a token.
        if name not in LOOPBACK and not self._access.pupil_token:
            return PlainTextResponse("Greenpen does not answer to this host name.", 400)
        origin = request.headers.get("origin", f"http://{host}").lower()
        embedded = request.headers.get("sec-fetch-site") == "cross-site" and request.scope["path"].startswith(API_PATHS)
        if not let_in and (embedded or origin not in (f"http://{host}", f"https://{host}")):
            return PlainTextResponse("Greenpen does not answer other websites: start it with --allow-origin.", 403)
        if let_in and request.method == "OPTIONS":
            asked = request.headers.get("access-control-request-headers", "")
            return Response(
                None, 204, {"access-control-allow-methods": "GET, POST", "access-control-allow-headers": asked}
            )
        return None

    def _check_token(self, request: Request, in_path: str) -> Response | None:
        access, in_link = self._access, request.query_params.get("token", "")
        # Cookies are shared by all ports of a host.
        cookie = f"greenpen-{request.headers.get('host', '').rpartition(':')[2].strip('[]')}"
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        given = (in_path, in_link, bearer, request.cookies.get(cookie, ""))

        def holds(token: str) -> bool:
            return any(secrets.compare_digest(own.encode(errors="replace"), token.encode()) for own in given)

        request.state.serves_class = bool(access.pupil_token)
        is_teacher = request.state.is_teacher = not access.pupil_token or holds(access.teacher_token)
        if not is_teacher and not holds(access.pupil_token):
            refusal = "Greenpen needs its access token: open the link that your teacher gave you."
            return PlainTextResponse(refusal, 401, {"www-authenticate": "Bearer"})
        if not is_teacher and request.scope["path"].startswith(TEACHER_PATH):
            return PlainTextResponse("This is for the teacher only.", 403)
        if access.pupil_token and in_link and request.scope["path"] == "/":
            # The teacher's token must not stay in an address bar that the class can see.
            moved = RedirectResponse(f"/?{request.url.remove_query_params('token').query}".rstrip("?"), 303)
            moved.set_cookie(cookie, access.teacher_token if is_teacher else access.pupil_token, httponly=True)
            return moved
        return None


def _refuse_body(request: Request) -> Response | None:
    path, length = request.scope["path"], request.headers.get("content-length", "0")
    largest = _LARGER_REQUESTS.get(path, LARGEST_REQUEST)
    if path.startswith(_UNUSED):
        return PlainTextResponse("Greenpen takes and serves no files here.", 403)
    if "transfer-encoding" in request.headers or not length.isdecimal() or int(length) > largest:
        return PlainTextResponse(f"A request must state its length, of at most {largest // 10**6} MB.", 413)
    return None
