"""Puts the page, its routes and the two APIs behind one gate."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from feedback.paths import packaged
from feedback.review import Reviewer
from feedback.web.access import Access, Gate
from feedback.web.answers import answer_errors
from feedback.web.api import api_routes
from feedback.web.classes import class_routes
from feedback.web.desk import Desk
from feedback.web.editor import editor_routes
from feedback.web.languagetool.routes import languagetool_routes
from feedback.web.page import STATIC_ROUTE, mount_page
from feedback.web.teacher import teacher_routes


class _Static(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        """Else a browser keeps the old scripts after an upgrade."""
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "no-cache"
        return response


def create_app(reviewer: Reviewer, access: Access, pupil_link: str = "") -> FastAPI:
    # FastAPI's own documentation pages load scripts from other servers.
    app = FastAPI(title="Greenpen", version=version("greenpen"), docs_url=None, redoc_url=None)
    app.add_middleware(Gate, access=access)
    answer_errors(app)
    for routes in (api_routes, languagetool_routes, editor_routes):
        app.include_router(routes(reviewer))
    app.include_router(class_routes(Desk(reviewer)))
    app.include_router(teacher_routes(reviewer, pupil_link))
    app.mount(STATIC_ROUTE, _Static(directory=packaged("static")))
    mount_page(app)
    return app
