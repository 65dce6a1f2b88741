"""The signed cookie, made to outlast a laptop's clock being wrong."""

from flask import Flask
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask.wrappers import Request, Response
from itsdangerous import BadSignature


class ClockFreeCookie(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Without Flask's test of its age, which refuses a cookie signed "in the future"."""
        signer = self.get_signing_serializer(app)
        if signer is None:
            return None
        try:
            return self.session_class(signer.loads(request.cookies.get(self.get_cookie_name(app), "")))
        except BadSignature:
            return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Browsers prefer an age to a date, and count it by their own clock."""
        others = response.headers.getlist("Set-Cookie")
        super().save_session(app, session, response)
        ours = response.headers.getlist("Set-Cookie")[len(others) :]
        if session and ours:
            with_age = f"{ours[0]}; Max-Age={app.permanent_session_lifetime.total_seconds():.0f}"
            response.headers.setlist("Set-Cookie", [*others, with_age])
