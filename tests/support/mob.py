"""People who do anything that Discord lets them, in any order."""

from collections import Counter
from contextlib import suppress

from tests.support.club import answer_to, with_verb
from tests.support.loopback.wire import EPHEMERAL, clone, controls

TYPED = ("a", "b back", "a3 b4", "1", "12", "a blue b", "out", "@everyone", "", "c 10")
SLOW = ("replay", "rerun", "/sorry replay")  # each takes a second, so once counts as often


def commands_in(specs, above=()):
    """Each command's full name, with its description as Discord has it."""
    for spec in specs:
        if below := [option for option in spec.get("options", ()) if option["type"] == 1]:
            yield from commands_in(below, (spec["name"],))
        else:
            yield " ".join((*above, spec["name"])), spec


def kind_of(control):
    return control["custom_id"].split(":")[1]


def sort_of(message, control):
    """Where these two lead depends on where they are pressed, and by whom."""
    context = {"options": (message["channel_id"], bool(with_verb(message, "start"))), "help": message.get("_for")}
    return (kind, context[kind]) if (kind := kind_of(control)) in context else kind


class Mob:
    """It prefers whatever has been tried least, so that it reaches the far corners."""

    def __init__(self, club, rng, people, places):
        self.club, self.d, self.rng, self.people, self._places = club, club.discord, rng, people, places
        self.commands, self.tried, self._seen = dict(commands_in(self.d.commands)), Counter(), {}

    @property
    def untried(self):
        kinds = set(self.club.bot.router.by_verb)
        return (kinds | {f"/{name}" for name in self.commands}) - self.tried.keys()

    @property
    def news(self):
        """The messages that offer something which nobody has tried."""
        return [m for kind, m in self._seen.items() if not self.tried[kind] and m["id"] in self.d._messages]

    @property
    def places(self):
        return [*self._places, *self.d.threads(active=True)]

    def _freshest(self, options, name):
        return self.rng.choices(options, [(0.2 + self.tried[name(option)]) ** -3 for option in options])[0]

    def _someone_in(self, place):
        return self.rng.choice(place.get("recipients", [*self.people, *[self.club.mod] * 3]))  # who has most to try

    def _value(self, option):
        if "choices" in option:
            return self.rng.choice(option["choices"])["value"]
        if option["type"] == 4:
            return self.rng.randint(option["min_value"], option["max_value"])
        return self.rng.choice({3: TYPED, 5: (True, False), 6: (*self.people, self.d.bot)}[option["type"]])

    def _picked(self, menu):
        values = {
            3: [option["value"] for option in menu.get("options", ()) if option["value"] != "en"],
            5: [person["id"] for person in self.people],
            8: [place["id"] for place in self._places if place["type"] == 0 and "_installer" not in place],
        }[menu["type"]]
        most = min(menu.get("max_values", 1), len(values))
        return self.rng.sample(values, self.rng.randint(menu.get("min_values", 1), most))

    async def command(self, name=None):
        name, place = name or self._freshest([*self.commands], "/{}".format), self.rng.choice(self.places)
        person = self.d.users[place["_installer"]]["user"] if "_installer" in place else self._someone_in(place)
        self.tried[f"/{name}"] += 20 if f"/{name}" in SLOW else 1
        if self.commands[name]["type"] == 2 and "options" not in self.commands[name]:
            return await self.d.user_menu(person, place, name, self.rng.choice(self.people))
        given = [option for option in self.commands[name].get("options", ()) if self.rng.random() < 0.3]
        return await self.d.slash(person, place, name, **{option["name"]: self._value(option) for option in given})

    async def press(self, messages, person=None, verbs=()):
        """A control of one of these messages, as it is now or as it once was."""
        offered = [
            (message, control)
            for message in messages
            if message and message["id"] in self.d._messages
            for control in (with_verb(message, *verbs) if verbs else controls(message))
            if not control.get("disabled")
        ]
        if not offered:
            return None
        message, control = self._freshest(offered, lambda pair: sort_of(*pair))
        if message["flags"] & EPHEMERAL:
            person = self.d.users[message["_for"]]["user"]
        person = person or self._someone_in(self.d.channels[message["channel_id"]])
        values = None if control["type"] == 2 else self._picked(control)
        with suppress(LookupError):  # its thread is archived
            it = await self.d.press(person, message | {"_chosen": {}}, custom_id=control["custom_id"], values=values)
            self.tried.update({kind_of(control), sort_of(message, control)})
            self.tried.update({kind: 20 for kind in SLOW if kind == kind_of(control)})
            return it
        return None

    async def press_anything(self):
        old = [*self._seen.values()] * self.rng.randint(0, 1)
        return await self.press(old + self.d.messages(self.rng.choice(self.places))[-3:])

    def remember(self, messages):
        """The latest message that offered each kind of control."""
        self._seen |= {kind_of(control): clone(message) for message in messages for control in controls(message)}

    def watch(self, it):
        """Something that was done without it."""
        self.remember([answer_to(it), *self.d.messages(self.club.channel)[-1:]])
        if "custom_id" in it.payload["data"]:
            self.tried[kind_of(it.payload["data"])] += 1

    async def gather(self):
        """The little agreement that it takes to get a game or a tournament going."""
        is_game = self.rng.random() < 0.8
        yield (opened := await self.command("sorry new" if is_game else "sorry tournament"))
        for person in self.rng.sample(self.people, 1 if is_game else 5):
            yield await self.press([opened.message], person, ("join", "accept", "enter"))
        for verbs in (("add", "colour"), ("options",), ("start", "round"), ("options",)):
            yield (it := await self.press([opened.message], opened.user, verbs))
            if it and "options" in verbs:
                yield await self.press([it.message], verbs=self.rng.choice((("ways", "pace"), ())))
