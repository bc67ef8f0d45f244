"""The headers with which every answer tells its language."""

from apispec import APISpec

_DESCRIPTIONS = {
    "Content-Language": "The language of the answer's sentences, such as `en`.",
    "Vary": "Names `Accept-Language`, and `Authorization` where a key changes the answer.",
}


def of_answer(spec: APISpec) -> dict[str, str]:
    """Return each header with the name of its component, which the first call adds."""
    for name, description in _DESCRIPTIONS.items():
        if name not in spec.components.headers:
            spec.components.header(name, {"description": description, "schema": {"type": "string"}})
    return {name: name for name in _DESCRIPTIONS}
