"""The REST routes, and faults to inject into them."""

import asyncio
import fnmatch
import json
import re
import time

from aiohttp import web

from tests.support.loopback.limits import UNLIMITED, Limited
from tests.support.loopback.wire import TOKEN, ApiError, json_response


class Rest:
    def fail(self, method, path_glob, status=500, code=0, times=1, after=False, retry_after=0.2, then=None, skip=0):
        """Fail matching requests, but for the first `skip`. after=True carries the request out first (a lost reply).

        status=None drops the connection. `then` is awaited before the failure is sent.
        """
        self._faults.append(
            {
                "method": method,
                "glob": path_glob,
                "status": status,
                "code": code,
                "times": times,
                "after": after,
                "retry_after": retry_after,
                "then": then,
                "skip": skip,
            }
        )

    def recover(self):
        """Take back every fault that `fail` has set."""
        self._faults.clear()

    async def _rest(self, request):
        self._in_flight += 1
        try:
            return await self._handle(request)
        except (ConnectionError, ValueError):  # the bot was killed while sending
            return web.Response(status=400)
        finally:
            self._in_flight -= 1
            self._last_request = time.monotonic()

    async def _handle(self, request):
        method, path, body, files = request.method, "/" + request.match_info["path"], None, {}
        if request.content_type == "multipart/form-data":
            async for part in await request.multipart():
                raw = bytes(await part.read())
                if part.name == "payload_json":
                    body = json.loads(raw)
                else:
                    files[part.name[6:-1]] = (part.filename, raw)  # "files[0]" -> "0"
        elif request.can_read_body:
            body = await request.json()
        entry = {"method": method, "path": path, "body": body, "status": 200}
        self.requests.append(entry)
        if self.delay:
            await asyncio.sleep(self.delay)
        fault = next(
            (
                f
                for f in self._faults
                if f["times"] and f["method"] in ("*", method) and fnmatch.fnmatch(path, f["glob"])
            ),
            None,
        )
        if fault and fault["skip"]:
            fault["skip"] -= 1
            fault = None
        try:
            message = self._messages.get(path.rpartition("/")[2])
            entry["old"] = bool(message) and self.clock() - message["_at"] > 3600
            # Without these headers discord.py sends one request at a time per route.
            limits = self.limits.admit(method, path, entry["old"]) if self.limits else UNLIMITED
            if not fault or fault["after"]:
                result = self._route(method, path, body, files, request.headers.get("Authorization"), request.query)
        except Limited as limited:
            entry |= {"status": 429, "code": limited.body["code"]}
            return json_response(limited.body, 429, {"Via": "1.1 loopback"})
        except ApiError as e:
            entry |= {"status": e.status, "code": e.code}
            if e.code in (0, 10015, 10062, 40005, 40060, 40094, 50006, 50027, 50035):
                self.problems.append(f"{method} {path}: {e.code} {e.message}")
            return json_response({"code": e.code, "message": e.message}, e.status)
        if fault:
            fault["times"] -= 1
            entry |= {"status": fault["status"], "code": fault["code"]}
            if fault["then"]:
                await fault["then"]()
            if fault["status"] is None:
                if request.transport:
                    request.transport.abort()
                return web.Response()
            # discord.py retries a 429 only if it has a Via header.
            return json_response(
                {"code": fault["code"], "message": "injected", "global": False, "retry_after": fault["retry_after"]},
                fault["status"],
                {"Via": "1.1 loopback"},
            )
        return web.Response(status=204, headers=limits) if result is None else json_response(result, headers=limits)

    def _route(self, method, path, body, files, auth, query):
        if not path.startswith(("/interactions/", "/webhooks/")) and auth != f"Bot {TOKEN}":
            raise ApiError(401, 0, "401: Unauthorized")
        hook, chan = "/webhooks/{webhook_id}/{webhook_token}", "/channels/{channel_id}"
        for methods, template, handler in (
            ("POST", "/interactions/{interaction_id}/{interaction_token}/callback", self._callback),
            ("POST", hook, self._followup),
            ("GET PATCH DELETE", hook + "/messages/{message_id}", self._hook_message),
            ("POST", chan + "/messages", self._send),
            ("GET", chan + "/messages", lambda m, b, f, cid: self._history(cid, query)),
            ("GET PATCH DELETE", chan + "/messages/{message_id}", self._channel_message),
            ("POST", chan + "/threads", self._start_thread),
            ("PATCH", chan, self._edit_thread),
            ("GET", chan, lambda m, b, f, cid: self._channel(cid)),
            ("GET", chan + "/thread-members/{user_id}", self._get_thread_member),
            ("GET", "/guilds/{guild_id}", self._get_guild),
            ("GET", "/guilds/{guild_id}/members/{user_id}", self._get_member),
            ("GET", "/users/@me", lambda *_: self.bot),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway_bot),
            ("GET PUT", "/applications/{application_id}/commands", self._sync),
            ("GET PUT", "/applications/{application_id}/guilds/{guild_id}/commands", self._sync),
        ):
            match = method in methods.split() and re.fullmatch(re.sub(r"{\w+}", "([^/]+)", template), path)
            if match:
                if body is not None and (bad := self.check_body(method, template, body)):
                    raise ApiError(400, 50035, f"Invalid Form Body: {bad}")
                return handler(method, body, files, *match.groups())
        raise ApiError(404, 0, "route not implemented by fake_discord")

    def _application(self, *_):
        return {
            "id": self.app_id,
            "name": "bot",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self.bot,
            "verify_key": "",
            "integration_types_config": {"0": {}, "1": {}},
        } | self.application

    def _gateway_bot(self, *_):
        return {
            "url": f"ws://127.0.0.1:{self.port}/gateway",
            "shards": self.shards,
            "session_start_limit": {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1},
        }

    def _sync(self, method, body, *_):  # one list: global and guild commands are not told apart
        if method == "PUT":
            if self.entry_point and not any(c["name"] == self.entry_point["name"] and c["type"] == 4 for c in body):
                raise ApiError(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
            allowed = self._application()["integration_types_config"]
            if any(str(kind) not in allowed for c in body for kind in c.get("integration_types") or ()):
                raise ApiError(400, 50035, "Invalid Form Body: the application lacks that kind of install")
            ours = (c for c in body if c["type"] != 4)
            self.commands = [{"description": "", **c, "id": self._id(), "application_id": self.app_id} for c in ours]
        return [*self.commands, *filter(None, [self.entry_point])]

    def check_body(self, method, template, body):
        """What is wrong with a request's body. Override it to check against Discord's OpenAPI description."""
