"""Check stored values against their declared types, which msgspec enforces.

msgspec stops at the first bad value. So where it objects, the value is taken apart to find every
part that is at fault, and to keep the rest.
"""

from collections.abc import Sequence
from enum import Enum
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

import msgspec

from tessera.errors import TesseraError
from tessera.language import tr, tr_plural

_T = TypeVar("_T")
_FAULTS_NAMED = 3

Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
# No system takes a NUL, or half a surrogate pair other than Python's stand-ins for undecodable bytes.
PathText = Annotated[str, msgspec.Meta(pattern="^[^\0\ud800-\udc7f\udd00-\udfff]*$")]


class Fault(NamedTuple):
    """`place` reads like "step 3, widget, tokenizers"."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class SchemaError(TesseraError):
    """A value that nothing can stand in for is missing or wrong."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(str(fault))
        self.fault = fault


def convert(content: object, schema: type[_T], *, lenient: bool = False) -> _T:
    """`lenient` also takes a number in quotes, for files that people write by hand."""
    return msgspec.convert(content, schema, strict=not lenient, str_keys=True)


def salvage(content: object, schema: type, *, lenient: bool = False) -> tuple[Any, list[Fault]]:
    """The content without its bad values, and what was wrong with each. Unknown keys are kept.

    A bad item leaves its list or table, and a bad field leaves its record, whose default then applies.
    A record that loses a required field is bad itself. A tuple stands or falls as a whole.
    """
    salvager = _Salvager(lenient)
    return salvager.sound_part(content, schema, ""), salvager.faults


def convert_whole(content: object, schema: type[_T]) -> _T:
    """For a format in which no value can be spared. Raises SchemaError for the first bad one."""
    sound, faults = salvage(content, schema)
    if faults:
        raise SchemaError(faults[0])
    return convert(sound, schema)


def describe_faults(name: object, faults: Sequence[Fault]) -> str:
    listed = "; ".join(str(fault) for fault in faults[:_FAULTS_NAMED])
    if len(faults) > _FAULTS_NAMED:
        listed += "; …"
    message = tr_plural(
        "{file} has {count:,} bad value, which was left out ({faults}).",
        "{file} has {count:,} bad values, which were left out ({faults}).",
        len(faults),
    )
    return message.format(file=name, count=len(faults), faults=listed)


class _Salvager:
    def __init__(self, lenient: bool) -> None:
        self._lenient = lenient
        self.faults: list[Fault] = []

    def sound_part(self, value: Any, kind: Any, place: str) -> Any:
        if self._complaint(value, kind) is None:
            return value
        if isinstance(value, dict) and _is_record(kind):
            value = self._sound_fields(value, kind, place)
        elif isinstance(value, dict) and get_origin(kind) is dict:
            value = self._sound_entries(value, get_args(kind)[1], place)
        elif isinstance(value, list) and get_origin(kind) is list:
            value = self._sound_items(value, get_args(kind)[0], place)
        else:
            raise SchemaError(Fault(place, _expectation(value, kind)))
        # The parts are sound now, but the record's own __post_init__ may still object.
        if complaint := self._complaint(value, kind):
            raise SchemaError(Fault(place, complaint))
        return value

    def _complaint(self, value: object, kind: Any) -> str | None:
        try:
            convert(value, kind, lenient=self._lenient)
        except (msgspec.ValidationError, UnicodeError) as error:
            return str(error)
        return None

    def _sound_fields(self, record: dict[str, Any], kind: Any, place: str) -> dict[str, Any]:
        fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
        unknown = [name for name in record if name not in fields]
        if unknown and kind.__struct_config__.forbid_unknown_fields:
            cause = tr("“{name}” is not a setting here. The settings are {known}")
            raise SchemaError(Fault(place, cause.format(name=unknown[0], known=", ".join(fields))))
        kept = dict(record)
        for name, field in fields.items():
            if name in record:
                try:
                    kept[name] = self.sound_part(record[name], field.type, _inside(place, name))
                except SchemaError as error:
                    if field.required:
                        raise
                    self.faults.append(error.fault)
                    del kept[name]
            elif field.required:
                raise SchemaError(Fault(place, tr("“{name}” is missing").format(name=name)))
        return kept

    def _sound_entries(self, table: dict[str, Any], kind: Any, place: str) -> dict[str, Any]:
        kept = {}
        for key, value in table.items():
            try:
                kept[key] = self.sound_part(value, kind, _inside(place, key))
            except SchemaError as error:
                self.faults.append(error.fault)
        return kept

    def _sound_items(self, items: list[Any], kind: Any, place: str) -> list[Any]:
        kept = []
        for number, item in enumerate(items, 1):
            try:
                kept.append(self.sound_part(item, kind, _item_place(place, number, item)))
            except SchemaError as error:
                self.faults.append(error.fault)
        return kept


def _is_record(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _inside(place: str, key: str) -> str:
    key = _short(key)
    return f"{place}, {key}" if place else key


def _item_place(list_place: str, number: int, item: object) -> str:
    """The fourth of `models` is "model 4", with its name if it has one."""
    place = f"{list_place.removesuffix('s')} {number}"
    if isinstance(item, dict) and isinstance(item.get("name"), str):
        return f"{place} “{_short(item['name'])}”"
    return place


def _short(text: str) -> str:
    """Stored text, made fit for a one-line message."""
    return "".join(char if char.isprintable() else "�" for char in text[:40])


def _expectation(value: object, kind: Any) -> str:
    """What should have been there, in words that need no knowledge of Python."""
    types = msgspec.inspect
    info = types.type_info(kind)
    if isinstance(info, types.UnionType):  # an optional value
        info = info.types[0]
    match info:
        case types.BoolType():
            return tr("expected true or false")
        case types.IntType(ge=int(least), le=int(most)) if most < 2**31:
            return tr("expected a whole number from {least:,} to {most:,}").format(least=least, most=most)
        case types.IntType(ge=int(least)):
            return tr("expected a whole number from {least:,} up").format(least=least)
        case types.EnumType(cls=members) if issubclass(members, Enum):
            choices = ", ".join(ascii(member.value)[1:-1] for member in members)
            return tr("expected one of {choices}").format(choices=choices)
        case types.StrType() if not isinstance(value, str):
            return tr("expected text in quotes")
        case types.ListType() | types.VarTupleType() | types.TupleType() if not isinstance(value, list):
            return tr("expected a list in [ ]")
        case types.DictType() | types.StructType():
            return tr("expected a table")
    return tr("{value} is not valid here").format(value=_short(repr(value)))
