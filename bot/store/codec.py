"""Values to and from their stored forms: JSON with named fields, after a number that says which form it is.

A field can be added to a form, with a default. Any other change takes a new number, a migration that keeps
older releases out, and a frozen reader of the old form, like `form_1.py`.
"""

import json
from collections.abc import Callable
from typing import Any, ClassVar

from pydantic import BaseModel

OPENING = '{"form":2,'

_MAKERS: dict[type, Callable[..., object] | None] = {}


class Form(BaseModel, from_attributes=True, ser_json_bytes="hex", val_json_bytes="hex", hide_input_in_errors=True):
    makes: ClassVar[Callable[..., object] | None] = None  # the value, from these fields; None if the form is the value
    from_form_1: ClassVar[Callable[[Any], object]] = dict

    def __init_subclass__(cls) -> None:
        _MAKERS[cls] = cls.makes

    @classmethod
    def write(cls, value: object) -> str:
        return OPENING + cls.model_validate(value).model_dump_json()[1:]

    @classmethod
    def read(cls, text: str) -> Any:
        """Raises `ValueError` for damaged text."""
        try:
            text = text if text.startswith(OPENING) else json.dumps(cls.from_form_1(json.loads(text)))
            return _value(cls.model_validate_json(text))
        except (LookupError, TypeError) as error:
            raise ValueError(f"it is in no known form ({type(error).__name__})") from None


def _value(field: Any) -> Any:
    if makes := _MAKERS.get(type(field)):
        return makes(**{name: _value(inner) for name, inner in vars(field).items()})
    return tuple(map(_value, field)) if isinstance(field, list) else field
