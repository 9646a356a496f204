"""Plain data between two processes. JSON only: nothing that an answer sends is ever unpickled."""

import base64
import datetime
import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from numbers import Number
from typing import IO, Any

import numpy as np
import pandas as pd

MOST_BYTES = 16_000_000
RAW_KINDS = "biufcmM"


class TooLarge(ValueError):
    def __str__(self) -> str:
        return f"the result is larger than {MOST_BYTES // 10**6} MB"


def send(stream: IO[bytes], message: Any) -> None:
    data = json.dumps(message).encode()
    if len(data) >= MOST_BYTES:
        raise TooLarge
    stream.write(data + b"\n")
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    line = stream.readline(MOST_BYTES)
    if not line.endswith(b"\n"):
        raise EOFError
    return json.loads(line)


def encode(value: Any, functions: list[Callable[..., Any]] | None = None) -> Any:
    """`value` as JSON. A function stays behind in `functions`, and its place there is sent."""
    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, pd.Series | pd.DataFrame) and _is_floats_on_dates(value):
        dates = [value.index.dtype.str, _text(value.index.values), encode(value.index.name)]
        labels = encode(value.name if value.ndim == 1 else list(value.columns))
        return {"dated": [value.ndim, _text(value.to_numpy()), labels, *dates]}
    if isinstance(value, pd.Series):
        return {"series": [encode(part) for part in (value.to_numpy(), value.index, value.name)]}
    if isinstance(value, pd.DataFrame):
        columns = [encode(column.to_numpy()) for _, column in value.items()]
        return {"frame": [columns, encode(list(value.columns)), encode(value.index)]}
    if isinstance(value, pd.Index):
        plain = value.tz_localize(None) if isinstance(value, pd.DatetimeIndex) else value
        return {"index": [encode(plain.to_numpy()), encode(value.name)]}
    if isinstance(value, np.ndarray | np.generic | pd.api.extensions.ExtensionArray):
        array = np.asarray(value)
        if array.dtype.kind not in RAW_KINDS:
            return encode(array.tolist())
        return {"array": [array.dtype.str, array.shape, _text(array)]}
    if isinstance(value, list | tuple):
        items = [encode(item, functions) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    if isinstance(value, Mapping):
        return {"dict": [encode(list(pair), functions) for pair in value.items()]}
    if isinstance(value, datetime.date):
        return {"date": value.isoformat()}
    if isinstance(value, Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    if callable(value) and functions is not None:
        functions.append(value)
        return {"function": len(functions) - 1}
    return {"other": type(value).__name__}


def _is_floats_on_dates(value: pd.Series | pd.DataFrame) -> bool:
    """Nearly all that a check sends or gets back, so it has a quick form of its own."""
    kinds = [value.dtype] if value.ndim == 1 else list(value.dtypes)
    naive = isinstance(value.index, pd.DatetimeIndex) and value.index.tz is None
    return naive and value.size > 0 and all(kind == np.float64 for kind in kinds)


def _text(array: np.ndarray) -> str:
    if array.nbytes > MOST_BYTES:
        raise TooLarge
    return base64.b64encode(array.tobytes()).decode()


@lru_cache(maxsize=8)
def _dates(dtype: str, data: str) -> pd.DatetimeIndex:
    if np.dtype(dtype).kind != "M":
        raise ValueError("not plain data")
    return pd.DatetimeIndex(np.frombuffer(base64.b64decode(data), dtype))


def decode(value: Any, function: Callable[[int], Any] | None = None) -> Any:
    """The reverse of `encode`. Raises on anything that `encode` would not have written."""
    if isinstance(value, list):
        return [decode(item, function) for item in value]
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    match kind, decode(content, function):
        case "array", [dtype, shape, data] if np.dtype(dtype).kind in RAW_KINDS:
            return np.frombuffer(base64.b64decode(data), dtype).reshape(shape).copy()[()]
        case "dated", [dimensions, data, labels, dtype, dates, name]:
            values, index = (
                np.frombuffer(base64.b64decode(data)).copy(),
                _dates(dtype, dates).view(),
            )
            index.name = name
            if dimensions == 1:
                return pd.Series(values, index, name=labels, copy=False)
            return pd.DataFrame(values.reshape(len(index), -1), index, labels, copy=False)
        case "index", [np.ndarray() | list() as values, name]:
            return pd.Index(values, name=name, tupleize_cols=False)
        case "series", [values, index, name]:
            return pd.Series(values, index, name=name, copy=False)
        case "frame", [columns, labels, index]:
            return pd.DataFrame(dict(enumerate(columns)), index).set_axis(labels, axis=1)
        case "tuple", list(items):
            return tuple(items)
        case "dict", list(pairs):
            return dict(pairs)
        case "date", str(text):
            return pd.Timestamp(text)
        case "function", int(number) if function:
            return function(number)
        case "other", str(name):
            return type(name[:60], (), {})()
    raise ValueError("not plain data")
