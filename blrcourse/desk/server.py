"""Serving the marking page to this machine alone, under an address that cannot be guessed.

The token is in the path and not in a cookie, which a browser would send to every port.
"""

import mimetypes
import secrets
from collections.abc import Callable
from importlib import resources
from typing import Any

from tornado import netutil, web
from tornado.httpserver import HTTPServer

from blrcourse.desk import views
from blrcourse.desk.desk import Desk
from blrcourse.errors import CourseError

HOST = "127.0.0.1"
LARGEST_REQUEST = 2**20
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # A student's link must not be told the token.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Page(web.RequestHandler):
    def initialize(self, desk: Desk) -> None:
        self.desk = desk

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def get(self, view: str) -> None:
        student = self.get_argument("student", "", strip=False)
        task = self.get_argument("task", "")
        draw: dict[str, Callable[[], bytes]] = {
            "": lambda: views.overview(self.desk),
            "question": lambda: views.question(self.desk, task, student),
            "notebook": lambda: views.notebook(self.desk, student, task),
        }
        self._answer(draw.get(view, draw[""]), views.fault)

    def post(self, view: str) -> None:
        if view == "save":
            self._answer(self._save, lambda message: {"error": message})
        else:
            self._answer(lambda: views.overview(self.desk, self.desk.publish()[1]), views.fault)

    def _save(self) -> dict[str, str]:
        sent = {name: values[-1].decode() for name, values in self.request.body_arguments.items()}
        student = sent.get("student", "")
        task = sent.get("task", "")
        field = "score" if "score" in sent else "comment"
        there = self.desk.current(student, task)[field]
        if there.split() != sent.get("was", there).split():
            error = f"it has been changed elsewhere, to “{there}”. Go on to replace that."
            return {"error": error, "now": there}
        self.desk.save(student, task, sent, sent.get("shown", ""))
        self.desk.refresh()
        total = self.desk.total(student)
        now = self.desk.current(student, task)[field]
        return {"total": f"{total.score:g} of {total.most:g}", "now": now}

    def _answer(self, make: Callable[[], Any], on_fault: Callable[[str], Any]) -> None:
        try:
            self.desk.refresh()
            self.write(make())
        except (CourseError, OSError) as error:
            self.set_status(409)
            self.write(on_fault(str(error)))


class _Door(web.RequestHandler):
    """The address that a browser is started with. Other users can see that, so it works once."""

    def initialize(self, keys: list[str]) -> None:
        self._keys = keys

    def get(self) -> None:
        if not self._keys:
            raise web.HTTPError(404)
        self.redirect(self._keys.pop())


def serve(desk: Desk, port: int) -> tuple[str, str]:
    """Start listening, in the running event loop. The address, and one that works only once."""
    token = secrets.token_hex(24)
    once = secrets.token_hex(24)
    static = str(resources.files(__package__) / "static")
    # Windows' registry may call these plain text, and the browser would then refuse them.
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("text/javascript", ".js")
    routes: list[Any] = [
        (rf"/{token}/(|question|notebook|save|update)", _Page, {"desk": desk}),
        (rf"/{token}/(desk\.css|desk\.js)", web.StaticFileHandler, {"path": static}),
        (rf"/{once}", _Door, {"keys": [f"/{token}/"]}),
    ]
    application = web.Application(routes, log_function=lambda _: None)
    sockets = netutil.bind_sockets(port, HOST)
    HTTPServer(application, max_body_size=LARGEST_REQUEST).add_sockets(sockets)
    origin = f"http://{HOST}:{sockets[0].getsockname()[1]}"
    return f"{origin}/{token}/", f"{origin}/{once}"
