"""Let a translation inflect the names that are put into it.

A catalogue gives a name its further forms after bars: `синяя {letter}|acc=синюю {letter}`. A text asks for one after a
colon: `сбивает {pawns:acc}`. The forms' labels are the translator's own. `cap` and `lower` change the first letter,
and can follow a label after a comma. A value that lacks the form is put in as it is.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from string import Formatter
from typing import Any


class Noun(str):
    """A name, with the other forms that it takes in a sentence."""

    forms: Mapping[str, str] = {}

    @classmethod
    def of(cls, plain: str, forms: Mapping[str, str]) -> "Noun":
        noun = cls(plain)
        noun.forms = forms
        return noun

    @classmethod
    def read(cls, translated: str) -> "Noun":
        """Return the name that a catalogue's entry gives, with its forms."""
        plain, *others = translated.split("|")
        pairs = (other.partition("=") for other in others)
        return cls.of(plain.strip(), {label.strip(): form.strip() for label, _equals, form in pairs})


def _form(value: object, label: str) -> str:
    return value.forms.get(label, value) if isinstance(value, Noun) else str(value)


def phrase(names: Iterable[str], join: Callable[[Sequence[str]], str]) -> Noun:
    """Return a phrase that is made of names, such as a list, and takes each form that they do."""
    parts = list(names)
    labels = {label for part in parts if isinstance(part, Noun) for label in part.forms}
    return Noun.of(join(parts), {label: join([_form(part, label) for part in parts]) for label in labels})


def _with_first_letter(text: str, change: Callable[[str], str]) -> str:
    """Change a text's first letter, past any emoji or markup before it."""
    at = next((index for index, char in enumerate(text) if char.isalpha()), 0)
    return text[:at] + change(text[at : at + 1]) + text[at + 1 :]


class _Inflecting(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if not format_spec:
            return str(value)
        for label in format_spec.split(","):
            change = {"cap": str.upper, "lower": str.lower}.get(label)
            value = _with_first_letter(str(value), change) if change else _form(value, label)
        return str(value)


_FORMATTER = _Inflecting()


class Template(str):
    """A translated text, whose placeholders may ask for a form."""

    def format(self, *_unused: object, **values: object) -> str:
        return _FORMATTER.vformat(self, (), values)


def placeholders(text: str) -> set[str]:
    """Return the names of a text's placeholders. Raises `ValueError` if one is malformed."""
    fields = [parsed[1:] for parsed in Formatter().parse(text) if parsed[1] is not None]
    if any(conversion or "{" in (forms or "") for _name, forms, conversion in fields):
        raise ValueError(text)
    return {name or "" for name, _forms, _conversion in fields}
