"""A test client that holds every answer it gets against the specification."""

import copy
from functools import cache

import jsonschema_rs

from qwixx.web import openapi


class Client:
    """`expect` is the status wanted, or the problem's code. By default any success will do."""

    def __init__(self, app, key=None):
        self.app = app
        self.key = key

    def with_key(self, key):
        return Client(self.app, key)

    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, json=None, **options):
        return self.send("POST", path, json=json, **options)

    def put(self, path, json=None, **options):
        return self.send("PUT", path, json=json, **options)

    def patch(self, path, json=None, **options):
        return self.send("PATCH", path, json=json, **options)

    def delete(self, path, **options):
        return self.send("DELETE", path, **options)

    def items(self, path, **query):
        """Every item of a list, from all its pages."""
        page = self.get(path, query_string=query).json
        return page["items"] + (
            self.items(path, **query | {"cursor": page["next"]}) if page["next"] else []
        )

    def send(self, method, path, *, expect=range(200, 400), headers=None, **options):
        """`expect=None` takes any answer."""
        headers = ({"Authorization": f"Bearer {self.key}"} if self.key else {}) | (headers or {})
        if options.get("json", ...) is None:
            del options["json"]
        response = self.app.test_client().open(path, method=method, headers=headers, **options)
        if isinstance(expect, str):
            assert response.is_json, response.status
            assert response.json.get("code") == expect, response.text
        elif expect is not None:
            wanted = [expect] if isinstance(expect, int) else expect
            assert response.status_code in wanted, response.text
        self._check_against_specification(response)
        return response

    def _check_against_specification(self, response):
        request = response.request
        routes = self.app.url_map.bind("localhost")
        if not routes.test(request.path, request.method):
            return
        name, _ = routes.match(request.path, request.method)
        if name not in _operations():
            return
        status = str(response.status_code)
        described = _operations()[name]["responses"].get(status)
        assert described, f"{name} does not declare {status}: {response.text}"
        described = resolved(described, specification())
        if response.status_code >= 400:
            assert f"`{response.json['code']}`" in described["description"], response.text
        if response.data:
            assert response.mimetype in described["content"]
        if response.is_json and "$ref" in described["content"][response.mimetype]["schema"]:
            validator(described["content"][response.mimetype]["schema"]["$ref"]).validate(
                response.json
            )


@cache
def specification():
    return openapi.document()


def resolved(part, document):
    """The component that a part of the document refers to, or else the part itself."""
    if "$ref" not in part:
        return part
    *_, kind, name = part["$ref"].split("/")
    return document["components"][kind][name]


def security(operation, document):
    """Empty where a key means nothing, and with `{}` among its entries where one is optional."""
    return operation.get("security", document["security"])


@cache
def _operations():
    paths = specification()["paths"].values()
    return {operation["operationId"]: operation for path in paths for operation in path.values()}


@cache
def validator(reference):
    schema = {"$ref": reference, "components": _closed_components()}
    return jsonschema_rs.Draft202012Validator(schema)


@cache
def _closed_components():
    """Answers may grow, but only by fields that the specification has."""
    components = copy.deepcopy(specification()["components"])
    for schema in components["schemas"].values():
        if schema.get("properties"):
            schema.setdefault("additionalProperties", False)
    return components
