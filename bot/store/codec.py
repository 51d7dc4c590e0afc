"""Values to and from their stored forms: JSON with named fields, after a number that says which form it is.

A stored form is derived from its value's class, and tests/store/stored_shape.txt shows any change to it. A field can be
added, with a default, or renamed, with `StoredAs`. Any other change takes a new number, a migration that keeps older
releases out, and a frozen reader of the old form, like `form_1.py`.
"""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    NamedTuple,
    Self,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from pydantic import BaseModel, TypeAdapter
from pydantic_core import CoreConfig, CoreSchema, SchemaSerializer, SchemaValidator, core_schema

from bot.table.marks import StoredAs
from engine.rules import EDITIONS, Rules

OPENING = '{"form":2,'

_CONFIG = CoreConfig(ser_json_bytes="hex", val_json_bytes="hex", hide_input_in_errors=True)

Value = TypeVar("Value")


class Unreadable(ValueError):
    """Raised when stored text is damaged, or in no known form. The message quotes none of it."""


class StoredField(NamedTuple):
    """One field of a stored value."""

    name: str  # in Python
    key: str  # in the JSON
    hint: Any


def has_fields(hint: Any) -> bool:
    """Return whether values of a type are stored as JSON objects with named fields."""
    if not isinstance(hint, type):
        return False
    return is_dataclass(hint) or is_typeddict(hint) or hasattr(hint, "_fields") or issubclass(hint, BaseModel)


def stored_fields(kind: type) -> list[StoredField]:
    """Return the stored fields of a class: all of them, except that rules are stored by their names."""
    hints: dict[str, Any]
    if kind is Rules:
        hints = {"name": str, "variants": tuple[str, ...]}
    elif issubclass(kind, BaseModel):
        hints = {name: field.rebuild_annotation() for name, field in kind.model_fields.items()}
    else:
        hints = get_type_hints(kind, include_extras=True)
    return [StoredField(name, _stored_key(name, hint), hint) for name, hint in hints.items()]


def _stored_key(name: str, hint: Any) -> str:
    return next((mark.key for mark in get_args(hint) if isinstance(mark, StoredAs)), name)


@cache
def _named_rules(name: str, variants: tuple[str, ...]) -> Rules:
    return EDITIONS[name].with_variants(variants)


def _object_schema(kind: type) -> CoreSchema:
    """Return the schema of a class with fields. A missing key is left to the class, which may have a default."""
    fields = stored_fields(kind)
    names = [field.name for field in fields]
    make: Callable[..., object] = _named_rules if kind is Rules else kind
    as_dict: CoreSchema = core_schema.typed_dict_schema(
        {
            field.name: core_schema.typed_dict_field(
                _schema(field.hint),
                required=is_typeddict(kind),
                validation_alias=field.key,
                serialization_alias=field.key,
            )
            for field in fields
        },
        config=_CONFIG,
    )

    if from_older_form := getattr(kind, "from_older_form", None):
        as_dict = core_schema.no_info_before_validator_function(from_older_form, as_dict)

    def take_apart(value: object) -> object:
        return value if isinstance(value, dict) else {name: getattr(value, name) for name in names}

    serialization = core_schema.plain_serializer_function_ser_schema(take_apart, return_schema=as_dict)
    return core_schema.no_info_after_validator_function(lambda read: make(**read), as_dict, serialization=serialization)


def _schema(hint: Any) -> CoreSchema:
    """Return the schema of any type.

    Left to itself, pydantic would store a named tuple by position, and rules in full.
    """
    origin = get_origin(hint)
    arguments = get_args(hint)
    if origin is Annotated:
        schema = _schema(arguments[0])
        for mark in arguments[1:]:
            if isinstance(mark, StoredAs) and mark.from_older_form:
                schema = core_schema.no_info_before_validator_function(mark.from_older_form, schema)
        return schema
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return core_schema.nullable_schema(_schema(arguments[0]))
    if origin is tuple:
        items = [_schema(item) for item in arguments if item is not ...]
        return core_schema.tuple_schema(items, variadic_item_index=0 if ... in arguments else None)
    if origin is list:
        return core_schema.list_schema(_schema(arguments[0]))
    if origin is dict:
        return core_schema.dict_schema(_schema(arguments[0]), _schema(arguments[1]))
    return _object_schema(hint) if has_fields(hint) else TypeAdapter(hint).core_schema


class StoredForm(Generic[Value]):
    """The writer and reader of one class's stored form."""

    def __init__(self, kind: type[Value], from_form_1: Callable[[Any], object] = dict) -> None:
        schema = _schema(kind)
        self.kind = kind
        self._from_form_1 = from_form_1
        self._reader = SchemaValidator(schema, _CONFIG)
        self._writer = SchemaSerializer(schema, _CONFIG)

    def write(self, value: object) -> str:
        """Return the stored text of a value, or of anything that has its fields."""
        text = OPENING + self._writer.to_json(value, by_alias=True, warnings=False).decode()[1:]
        self._reader.validate_json(text)  # a field of the wrong type must fail now, and not spoil a stored row
        return text

    def read(self, text: str) -> Value:
        """Return the value of a stored text, or raise `Unreadable`."""
        try:
            if not text.startswith(OPENING):
                text = json.dumps(self._from_form_1(json.loads(text)))
            value: Value = self._reader.validate_json(text)
        except ValueError as error:
            raise Unreadable(str(error)) from None
        except (LookupError, TypeError, AttributeError) as error:
            raise Unreadable(f"it is in no known form ({type(error).__name__})") from None
        return value


class Form(BaseModel, hide_input_in_errors=True):
    """A base for values that exist only to be stored, and are changed in place. Each writes and reads itself."""

    from_form_1: ClassVar[Callable[[Any], object]] = dict

    @classmethod
    def write(cls, value: Self) -> str:
        return _form_of(cls).write(value)

    @classmethod
    def read(cls, text: str) -> Self:
        """Return the value of a stored text, or raise `Unreadable`."""
        value: Self = _form_of(cls).read(text)
        return value


@cache
def _form_of(kind: type[Form]) -> StoredForm[Any]:
    return StoredForm(kind, kind.from_form_1)
