"""Letting a value be a pydantic field. pydantic is imported only when it calls these hooks."""

from copy import deepcopy
from typing import Any, ClassVar

from .base import YahtzeeError


class JsonField:
    """A value with a JSON form, from which it is checked like any other."""

    __slots__ = ()
    _json_schema: ClassVar[dict[str, Any]]

    @classmethod
    def _from_json_form(cls, data: Any) -> object:
        raise NotImplementedError

    def _json_form(self) -> object:
        raise NotImplementedError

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


def object_schema(title: str, optional: tuple[str, ...] = (), **properties: Any) -> dict[str, Any]:
    required = [name for name in properties if name not in optional]
    return {"title": title, "type": "object", "properties": properties, "required": required}
