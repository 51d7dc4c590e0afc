"""People in servers: their roles and time-outs, what they may see, and the routes that tell a bot of it."""

from datetime import UTC, datetime, timedelta

from tests.support.loopback.wire import DEFAULT_PERMS, VIEW, ApiError, now


class Members:
    def _standing(self, guild, person):
        return self.guilds[guild].setdefault("_members", {}).setdefault(person, {})

    def time_out_member(self, guild, user, hours=1):
        """The end is by the real clock, which is the one that discord.py reads. Negative hours are in the past."""
        until = datetime.now(UTC) + timedelta(hours=hours)
        self._standing(guild["id"], user["id"])["communication_disabled_until"] = until.isoformat()

    def kick(self, guild, user):
        self._standing(guild["id"], user["id"])["_gone"] = True

    async def hide_channel(self, channel, user):
        channel["permission_overwrites"].append({"id": user["id"], "type": 1, "allow": "0", "deny": str(VIEW)})
        await self.dispatch("CHANNEL_UPDATE", channel, channel["guild_id"])

    def _member(self, user, guild=None):
        info = self.users[user["id"]]
        member = {"user": user, "roles": [], "flags": 0, "joined_at": now(), "nick": info["nick"]}
        return member | {"permissions": str(info["permissions"])} | (self._standing(guild, user["id"]) if guild else {})

    def _get_guild(self, method, body, files, guild):
        if self.guilds.get(guild, {"_lacks_bot": True}).get("_lacks_bot"):
            raise ApiError(404, 10004, "Unknown Guild")
        return {**self.guilds[guild], "roles": [{"id": guild, "name": "@everyone", "permissions": str(DEFAULT_PERMS)}]}

    def _get_member(self, method, body, files, guild, person):
        self._get_guild(method, body, files, guild)
        member = self._member(self.users[person]["user"], guild)
        if member.get("_gone"):
            raise ApiError(404, 10007, "Unknown Member")
        del member["permissions"]  # only an interaction has these
        return member

    def _get_thread_member(self, method, body, files, thread, person):
        """Everyone is a member of a thread, until a test puts their id in its `_removed`."""
        if person in self._channel(thread).get("_removed", ()):
            raise ApiError(404, 10007, "Unknown Member")
        return {"id": thread, "user_id": person, "join_timestamp": now(), "flags": 0}
