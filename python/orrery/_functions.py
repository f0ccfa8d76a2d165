"""What a function's signature says about the predicate that it makes."""

import inspect
from collections.abc import Callable


def require_function(function: object) -> None:
    if not callable(function):
        raise TypeError(f"a value of type {type(function).__name__} is not a function")
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"Prolog cannot await {function!r}")


def count_inputs(function: Callable[..., object]) -> int:
    """Its positional parameters that have no default."""
    unknown = TypeError(f"cannot tell how many arguments {function!r} takes: give inputs=")
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        raise unknown from None
    if any(each.kind is each.VAR_POSITIONAL for each in parameters):
        raise unknown
    required = [each for each in parameters
                if each.default is each.empty and each.kind is not each.VAR_KEYWORD]
    for each in required:
        if each.kind is each.KEYWORD_ONLY:
            raise TypeError(f"Prolog cannot give the keyword argument {each.name} of {function!r}")
    return len(required)


def is_generator_function(function: Callable[..., object]) -> bool:
    """Also behind a decorator, or as an object's __call__."""
    candidates = (function, inspect.unwrap(function), type(function).__call__)
    return any(map(inspect.isgeneratorfunction, candidates))
