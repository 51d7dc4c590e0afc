"""Threads: making, archiving and reopening them."""

import asyncio

from tests.support.loopback.wire import CREATE_THREADS, ApiError, now


class Threads:
    max_active_threads = 1000

    def add_thread(self, parent, private=False):
        """Commands work in a private thread, and its permissions look whole, but the bot is not a member."""
        metadata = {"archived": False, "locked": False, "auto_archive_duration": 60, "archive_timestamp": now()}
        thread = {**parent, "id": self._id(), "type": 11 + private, "parent_id": parent["id"], "owner_id": "1"}
        thread["_shut_out"] = private
        thread |= {"thread_metadata": metadata, "message_count": 0, "member_count": 0}
        return self.channels.setdefault(thread["id"], thread)

    def threads(self, active=False):
        found = [c for c in self.channels.values() if "thread_metadata" in c]
        return [c for c in found if not (active and c["thread_metadata"]["archived"])]

    def _tell(self, event, data, guild):
        self._events = [task for task in self._events if not task.done()]
        self._events.append(asyncio.create_task(self.dispatch(event, data, guild)))

    def _start_thread(self, method, body, files, cid):
        parent = self._channel(cid, CREATE_THREADS)
        if parent["type"] != 0:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if not 1 <= len(body["name"]) <= 100 or body["auto_archive_duration"] not in (60, 1440, 4320, 10080):
            raise ApiError(400, 50035, "Invalid Form Body: thread")
        if len(self.threads(active=True)) >= self.max_active_threads:
            raise ApiError(400, 160006, "Maximum number of active threads reached")
        thread = self.add_thread(parent, private=body.get("type", 12) == 12)
        thread |= {"name": body["name"], "owner_id": self.app_id, "_shut_out": False}
        notice = self._create(parent, {"content": body["name"]}, {})
        notice["type"] = 18  # "started a thread", in the bot's name
        self._tell("THREAD_CREATE", thread | {"newly_created": True}, parent["guild_id"])
        self._tell("MESSAGE_CREATE", notice | {"guild_id": parent["guild_id"]}, parent["guild_id"])
        return thread

    def _set_archived(self, thread, archived):
        if thread["thread_metadata"]["archived"] != archived:
            thread["thread_metadata"]["archived"] = archived
            self._tell("THREAD_UPDATE", thread, thread["guild_id"])

    def _edit_thread(self, method, body, files, cid):
        thread = self._channel(cid)
        if thread.get("owner_id") != self.app_id or thread["thread_metadata"]["locked"]:
            raise ApiError(403, 50013, "Missing Permissions")
        if thread["thread_metadata"]["archived"] and body.get("archived", True):
            raise ApiError(400, 50083, "Thread is archived")
        self._set_archived(thread, body.get("archived", False))
        if "name" in body:
            thread["name"] = body["name"]
            self._tell("THREAD_UPDATE", thread, thread["guild_id"])
        return thread
