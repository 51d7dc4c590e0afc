"""Messages: creating and editing them within Discord's limits, by channel, interaction or webhook."""

import re
import time

from tests.support.loopback.wire import (
    ATTACH,
    EMBED,
    EPHEMERAL,
    HISTORY,
    LOADING,
    MAX_BYTES,
    MAX_FILE,
    NONCE_SECONDS,
    SEND,
    SEND_IN_THREADS,
    SILENT,
    V2,
    VIEW,
    ApiError,
    clone,
    controls,
    embed_text,
    now,
    size_of,
    text_of,
    walk,
)


class Messages:
    def refuses(self, part):
        """Replace it to have a body refused for one of its components, or for the whole message."""

    def _channel(self, cid, need=0):
        if cid not in self.channels:
            raise ApiError(404, 10003, "Unknown Channel")
        perms = self.channels[cid]["_perms"]
        if self.channels[cid].keys() & {"_installer", "_commands_only"}:
            self.problems.append("a channel request where the bot is not a member")
        guild = self.guilds.get(self.channels[cid].get("guild_id"), {})
        if not perms & VIEW or self.channels[cid].get("_shut_out") or guild.get("_lacks_bot"):
            raise ApiError(403, 50001, "Missing Access")
        if need & ~perms or guild.get("_timed_out"):
            raise ApiError(403, 50013, "Missing Permissions")
        return self.channels[cid]

    def _message(self, mid):
        if mid not in self._messages or self._messages[mid]["channel_id"] not in self.channels:
            raise ApiError(404, 10008, "Unknown Message")
        return self._messages[mid]

    def _create(self, channel, body, files, it=None):
        if channel["id"] not in self.channels:
            raise ApiError(404, 10003, "Unknown Channel")
        m = {
            "id": self._id(),
            "channel_id": channel["id"],
            "type": 0,
            "author": self.bot,
            "content": "",
            "timestamp": now(),
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "attachments": [],
            "embeds": [],
            "components": [],
            "flags": (body.get("flags") or 0) & (EPHEMERAL if it else 0),
            "_for": it and it.user["id"],
            "_at": self.clock(),
            "_answers": it and it.payload.get("message", {}).get("id"),  # the app shows that message above this one
        }
        if it:
            m |= {"webhook_id": self.app_id, "application_id": self.app_id}
            m["flags"] |= EPHEMERAL if channel.get("_forced_private") else 0
        self._apply(m, body, files)
        allowed = body.get("allowed_mentions") or {"parse": ["users"] if it else ["users", "roles", "everyone"]}
        text, parse = text_of({**m, "embeds": []}), allowed.get("parse") or ()
        m["_pings"] = (
            re.findall("@everyone|@here", text) if "everyone" in parse else []
        )  # worst case: has the permission
        for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
            m["_pings"] += [
                i for i in re.findall(pattern, text) if kind in parse or i in map(str, allowed.get(kind, ()))
            ]
        if m["_answers"] and m["_answers"] not in self._messages and not m["flags"] & EPHEMERAL and controls(m):
            self.problems.append("a board would be headed “Original message was deleted”")
        if m["_pings"] and m["flags"] & SILENT:
            self.problems.append(f"a ping would notify nobody: {text}")
        if m["components"] and not (m["_pings"] or m["flags"] & (SILENT | EPHEMERAL)):
            self.problems.append(f"everyone who is set to All Messages would be notified of: {text}")
        if m["_pings"] and m["flags"] & V2:
            self.problems.append(f"a ping would reach a phone with no text: {text}")
        return self._messages.setdefault(m["id"], m)

    def _apply(self, message, body, files):
        """Check the message as it would be after this create or edit, then commit it."""
        m = clone(message) | {"_chosen": {}}
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                m[key] = clone(body[key]) or empty
        m["flags"] = m["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        old, uploads = {a["id"]: a for a in m["attachments"]}, {}
        if "attachments" in body:
            m["attachments"] = []
        for a in body.get("attachments") or [{"id": i} for i in files]:
            if str(a["id"]) in files:
                (name, raw), aid = files[str(a["id"])], self._id()
                if len(raw) > MAX_FILE:
                    raise ApiError(413, 40005, "Request entity too large")
                url, uploads[aid] = f"http://127.0.0.1:{self.port}/cdn/attachments/{aid}/{name}", raw
                m["attachments"].append(
                    {
                        "id": aid,
                        "filename": name,
                        "size": len(raw),
                        "url": url,
                        "proxy_url": url,
                        "description": a.get("description"),
                    }
                )
            elif str(a["id"]) in old:
                m["attachments"].append(old[str(a["id"])])
        parts, urls = list(walk(m["components"])), {a["filename"]: a["url"] for a in m["attachments"]}
        ids, v2 = [c["custom_id"] for c in parts if "custom_id" in c], m["flags"] & V2
        media = [i[k] for c in parts for i in [c, *c.get("items", ())] for k in ("media", "file") if k in i]
        for item in media + [e[k] for e in m["embeds"] for k in ("image", "thumbnail") if k in e]:
            if item["url"].startswith("attachment://"):
                if item["url"][13:] not in urls:
                    raise ApiError(400, 50035, f"{item['url']} was not uploaded")
                item["url"] = urls[item["url"][13:]]
        for broken, why in (
            (len(m["content"]) > 2000, "content over 2000"),
            (sum(len(t) for e in m["embeds"] for t in embed_text(e)) > 6000, "embeds over 6000"),
            (len(ids) != len(set(ids)), "duplicate custom_id"),
            (any(not 1 <= len(i) <= 100 for i in ids), "custom_id length"),
            (any(len(c.get("label") or "") > 80 for c in parts), "label over 80"),
            (any(len(c.get("options", ())) > 25 for c in parts), "over 25 options"),
            (any(c["type"] == 1 and not 1 <= len(c["components"]) <= 5 for c in parts), "row needs 1-5 items"),
            (not v2 and (len(m["components"]) > 5 or any(c["type"] != 1 for c in m["components"])), "classic rows"),
            (v2 and (m["content"] or m["embeds"]), "content or embeds with Components V2"),
            (
                any(len(o["label"]) > 100 or len(o["value"]) > 100 for c in parts for o in c.get("options", ())),
                "option",
            ),
            (any(c.get("min_values") == 0 and c.get("required") for c in parts), "a required menu needs min_values"),
            (any(self.refuses(c) for c in [m, *parts]), "refused for the test"),
            (any(c.get("content") == "" for c in parts), "empty text"),
            (v2 and len(parts) > 40, "over 40 components"),
            (v2 and sum(len(c.get("content", "")) for c in parts) > 4000, "V2 text over 4000"),
        ):
            if broken:
                raise ApiError(400, 50035, f"Invalid Form Body: {why}")
        if not (m["flags"] & LOADING or m["content"] or m["embeds"] or parts or m["attachments"]):
            raise ApiError(400, 50006, "Cannot send an empty message")
        if size_of(m["components"]) > MAX_BYTES:
            raise ApiError(500, 0, "a message of over 10,000 bytes")
        self.files |= uploads
        for gone in old.keys() - {a["id"] for a in m["attachments"]}:
            del self.files[gone]
        message.update(m)
        return message

    def _callback(self, method, body, files, iid, token):
        it = self.interactions.get(token)
        if it and it.callback:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if not it or time.monotonic() - it.sent > self.deadline:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        if kind not in {2: (4, 5, 9), 3: (4, 5, 6, 7, 9), 4: (8,)}[it.payload["type"]]:
            raise ApiError(400, 50035, f"callback type {kind} not allowed here")
        if kind == 4:
            it.message = self._create(it.channel, data, files, it)
        elif kind == 5:
            it.message = self._create(it.channel, {"flags": (data.get("flags") or 0) & EPHEMERAL | LOADING}, {}, it)
        elif kind == 6:
            it.message = self._messages.get(it.payload["message"]["id"])
        elif kind == 7:
            it.message = self._apply(self._message(it.payload["message"]["id"]), data, files)
        elif kind == 8 and (len(data["choices"]) > 25 or any(len(c["name"]) > 100 for c in data["choices"])):
            raise ApiError(400, 50035, "too many choices, or too long")
        it.callback, it.latency = body, time.monotonic() - it.sent
        it.answered.set()
        reply = {"interaction": {"id": iid, "type": it.payload["type"]}}
        if it.message:
            reply["interaction"] |= {
                "response_message_id": it.message["id"],
                "response_message_loading": kind == 5,
                "response_message_ephemeral": bool(it.message["flags"] & EPHEMERAL),
            }
        if kind in (4, 7):
            reply["resource"] = {"type": kind, "message": it.message}
        return reply

    def _live(self, token):
        it = self.interactions.get(token)
        if not it or not it.callback:
            raise ApiError(404, 10015, "Unknown Webhook")
        if self.clock() - it.issued > 900:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return it

    def _followup(self, method, body, files, app_id, token):
        it = self._live(token)
        if it.message and it.message["flags"] & LOADING and it.message["id"] in self._messages:
            return self._apply(self._message(it.message["id"]), body, files)
        if "_installer" in it.channel and len(it.followups) == 5:
            raise ApiError(400, 40094, "Too many follow-ups")
        it.followups.append(self._create(it.channel, body, files, it))
        return it.followups[-1]

    def _hook_message(self, method, body, files, app_id, token, mid):
        it = self._live(token)
        own = {m["id"]: m["id"] for m in it.followups}
        if it.message:
            own["@original"] = own[it.message["id"]] = it.message["id"]
        return self._on_message(method, self._message(own.get(mid)), body, files)

    def _send(self, method, body, files, cid):
        thread = self._channel(cid).get("thread_metadata")
        if thread and thread["locked"]:
            raise ApiError(403, 160005, "Thread is locked")
        if thread:
            self._set_archived(self.channels[cid], False)
        channel = self._channel(
            cid, (SEND_IN_THREADS if thread else SEND) | (ATTACH if files else 0) | (EMBED if body.get("embeds") else 0)
        )
        first = self._nonces.get(body.get("nonce")) if body.get("enforce_nonce") else None
        if first and self.clock() - first["_at"] < NONCE_SECONDS:
            return self._message(first["id"])  # 10008 if it has been deleted
        m = self._create(channel, body, files)
        if body.get("nonce"):
            self._nonces[body["nonce"]] = m
        return m

    def _history(self, cid, query):
        """A channel's public messages, newest first. Without Read Message History there are none, and no error."""
        channel, limit = self._channel(cid), int(query.get("limit", 50))
        if not 1 <= limit <= 100:
            raise ApiError(400, 50035, "Invalid Form Body: limit")
        if not channel["_perms"] & HISTORY:
            return []
        found = self.messages(channel)
        if "after" in query:
            found = [m for m in found if int(m["id"]) > int(query["after"])][:limit]
        elif "before" in query:
            found = [m for m in found if int(m["id"]) < int(query["before"])]
        return found[::-1][:limit]

    def _channel_message(self, method, body, files, cid, mid):
        channel = self._channel(cid, HISTORY if method == "GET" else ATTACH if files else 0)
        if method == "PATCH" and channel.get("thread_metadata", {}).get("archived"):
            raise ApiError(400, 50083, "Thread is archived")
        m = self._message(mid)
        if m["flags"] & EPHEMERAL or m["channel_id"] != cid:
            raise ApiError(404, 10008, "Unknown Message")
        return self._on_message(method, m, body, files)

    def _on_message(self, method, m, body, files):
        if method == "DELETE":
            del self._messages[m["id"]]
            newest = next(
                (other for other in reversed(self._messages.values()) if other["channel_id"] == m["channel_id"]), {}
            )
            if newest.get("_answers") == m["id"] and not newest["flags"] & EPHEMERAL and controls(newest):
                self.problems.append("a board would be headed “Original message was deleted”")
            return None
        if method == "PATCH":
            self._apply(m, body, files)["edited_timestamp"] = now()
        return m
