"""Letting a value be a pydantic field. pydantic is imported only when it calls these hooks."""

import sys
from copy import deepcopy
from functools import cache
from typing import Any, ClassVar, TypeVar, get_type_hints

from ..errors import YahtzeeError

_Data = TypeVar("_Data")


class JsonField:
    """A value with a JSON form, which is its text unless it says otherwise."""

    __slots__ = ()
    _json_schema: ClassVar[dict[str, Any]]

    @classmethod
    def _from_json_form(cls, data: Any) -> object:
        from_data: Any = cls
        return from_data(data)

    def _json_form(self) -> object:
        return str(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from pydantic_core import PydanticCustomError, core_schema

        def checked(value: object) -> object:
            try:
                return value if isinstance(value, cls) else cls._from_json_form(value)
            except YahtzeeError as error:
                context = {"error": str(error)}
                raise PydanticCustomError("value_error", "{error}", context) from None

        written = core_schema.plain_serializer_function_ser_schema(cls._json_form, when_used="json")
        return core_schema.no_info_plain_validator_function(checked, serialization=written)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: object) -> dict[str, Any]:
        return deepcopy(cls._json_schema)

    @property
    def __pydantic_serializer__(self) -> object:
        """pydantic looks for this where it goes by the value, as with `serialize_as_any`."""
        if "pydantic_core" not in sys.modules:
            raise AttributeError("__pydantic_serializer__")
        from pydantic_core import SchemaSerializer

        return SchemaSerializer(self.__get_pydantic_core_schema__(type(self), None))


def json_data(data: _Data) -> _Data:
    """Lets a `TypedDict` be a field on Python 3.11, where pydantic takes only its backport."""
    hooked: Any = data
    hooked.__get_pydantic_core_schema__ = classmethod(_data_schema)
    return data


def _data_schema(data: Any, source: object, handler: Any) -> Any:
    return handler.generate_schema(_backport(data))


@cache
def _backport(data: type[Any]) -> object:
    # It is installed with pydantic.
    import typing_extensions

    create: Any = typing_extensions.TypedDict
    twin = create(data.__name__, get_type_hints(data, include_extras=True))
    twin.__doc__ = data.__doc__
    return twin


def object_schema(title: str, optional: tuple[str, ...] = (), **properties: Any) -> dict[str, Any]:
    required = [name for name in properties if name not in optional]
    return {"title": title, "type": "object", "properties": properties, "required": required}
