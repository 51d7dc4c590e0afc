"""What people do. Each action gives an Interaction once it is answered, or its deadline has passed."""

import asyncio
import secrets

from tests.support.loopback.wire import EPHEMERAL, MAX_FILE, Interaction, clone, controls


class Actions:
    async def slash(self, user, channel, command, /, *, wait=True, **options):
        """Run e.g. "sorry start". Pass a user dict for a user option."""
        return await self._interact(2, user, channel, self._command(command, options), wait=wait)

    async def user_menu(self, user, channel, name, target):
        (spec,) = [c for c in self.commands if (c["name"], c["type"]) == (name, 2)]
        data = {"id": spec["id"], "name": name, "type": 2, "target_id": target["id"]}
        return await self._interact(2, user, channel, data | {"resolved": {"users": {target["id"]: target}}})

    async def autocomplete(self, user, channel, command, option, typed, /, **options):
        it = await self._interact(4, user, channel, self._command(command, {**options, option: typed}, option))
        return it.callback and it.callback["data"]["choices"]

    async def press(self, user, message, *, label=None, custom_id=None, values=None, wait=True):
        """Press a button (or choose `values` in a string select). Pass a deepcopy taken earlier for a stale click."""
        found = [
            c for c in controls(message) if label in (None, c.get("label")) and custom_id in (None, c["custom_id"])
        ]
        if len(found) != 1 or found[0].get("disabled"):
            raise LookupError(f"need exactly one enabled control, found {found}")
        if message["flags"] & EPHEMERAL and message["_for"] != user["id"]:
            raise LookupError("that user cannot see this message")
        data = {"custom_id": found[0]["custom_id"], "component_type": found[0]["type"]}
        if values is not None:
            data["values"] = values
            # The app keeps showing a choice until the message is edited, and sends nothing if it is made again.
            if (chosen := message.setdefault("_chosen", {})).get(f"{user['id']} {data['custom_id']}") == values:
                raise LookupError("that menu still shows this choice")
            chosen[f"{user['id']} {data['custom_id']}"] = values
            if found[0]["type"] == 5:
                data["resolved"] = {"users": {person: self.users[person]["user"] for person in values}}
        return await self._interact(3, user, self.channels[message["channel_id"]], data, message, wait)

    def _command(self, command, values, focused=None):
        def named(items, name):
            for item in items or ():
                if item["name"] == name:
                    return item
            raise LookupError(f"{name!r} is not in the synced commands")

        root, *path = command.split()
        spec = named(self.commands, root)
        data = node = {"id": spec["id"], "name": root, "type": 1}
        for name in path:
            spec = named(spec.get("options"), name)
            node["options"] = [{"name": name, "type": spec["type"]}]
            node = node["options"][0]
        missing = [o["name"] for o in spec.get("options", ()) if o.get("required") and o["name"] not in values]
        if missing and not focused:
            raise LookupError(f"required options missing: {missing}")
        node["options"] = []
        for name, value in values.items():
            option = {"name": name, "type": named(spec.get("options"), name)["type"], "value": value}
            if option["type"] == 6:
                option["value"] = value["id"]
                data.setdefault("resolved", {"users": {}})["users"][value["id"]] = value
            if name == focused:
                option["focused"] = True
            node["options"].append(option)
        return data

    async def _interact(self, kind, user, channel, data, message=None, wait=True):
        gid = channel.get("guild_id")
        p = {
            "id": self._id(),
            "application_id": self.app_id,
            "type": kind,
            "token": secrets.token_hex(16),
            "version": 1,
            "data": data,
            "channel": channel,
            "channel_id": channel["id"],
            "attachment_size_limit": MAX_FILE,
            "locale": self.users[user["id"]]["locale"],
            "app_permissions": str(channel["_perms"]),
            "context": 0 if gid else 1,
            "authorizing_integration_owners": {"0": gid or "0"},
        }
        if installer := channel.get("_installer"):
            if kind != 3 and (user["id"] != installer or 1 not in self.commands[0]["integration_types"]):
                raise LookupError("that person has no commands here")
            p |= {"context": 0 if gid else 2, "authorizing_integration_owners": {"1": installer}}
        if channel.get("thread_metadata", {}).get("archived") and kind == 3:
            raise LookupError("buttons do not work in an archived thread")
        if gid:
            locale = self.guilds[gid]["preferred_locale"]
            p |= {
                "guild_id": gid,
                "guild": {"id": gid, "locale": locale, "features": self.guilds[gid]["features"]},
                "guild_locale": locale,
                "member": self._member(user, gid),
            }
            if "resolved" in data:
                data["resolved"]["members"] = {i: self._member(u) for i, u in data["resolved"]["users"].items()}
        else:
            p["user"] = user
        if message:
            p["message"] = clone(message)
        it = self.interactions[p["token"]] = Interaction(p, user, channel, self.clock())
        await self.dispatch("INTERACTION_CREATE", p, gid)
        if wait:
            try:
                await asyncio.wait_for(it.answered.wait(), self.deadline)
            except TimeoutError:
                self.problems.append(f"no answer in {self.deadline} s to {data}")
        return it

    async def deliver_again(self, it):
        await self.dispatch("INTERACTION_CREATE", it.payload, it.channel.get("guild_id"))

    async def say(self, user, channel, text):
        message = self._create(channel, {"content": text}, {})
        message["author"] = user
        message["mentions"] = [self.bot] * (f"<@{self.app_id}>" in text)
        await self.dispatch("MESSAGE_CREATE", {**message, "guild_id": channel["guild_id"]}, channel["guild_id"])
