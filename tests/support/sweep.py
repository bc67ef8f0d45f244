"""Calls every route and page of the application with marked ids, and notes the marks that return.

Requests come from the URL map and the specification, so a new route or field joins by itself.
"""

import inspect
import io
import re
import sys
import zipfile
from itertools import product

from marshmallow.fields import String

from qwixx.problems import InvalidRequest
from qwixx.rest.routing import Access
from qwixx.rest.schemas.base import QuerySchema
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from tests.support import probes, working_requests
from tests.support.client import specification
from tests.support.marked import marks_in

# Path parts that are no ids. Those that are come from `Place.parts`.
_PARTS = {
    "round": [1],
    "number": [1],
    "stage": [1],
    "metric": list(METRICS),
    "layout_id": ["classic"],
    "stamp": ["0"],
    "code": ["en"],
    "name": ["logo.svg"],
    "filename": ["logo.svg"],
}
_KIND_OF_PART = {"other_id": "player_id"}
# What anyone may know of the child besides her id: her public name, and a guess at her first name.
_NAMES = ["Kid 1", "Mia"]
_REQUIRED_QUERY = {"reason": "Text"}
_WRITE_QUERY = {"copy": "true"}


class Sweep:
    """`new_home()` gives the caller's key and a new place at which that key works, if at any.

    `seen` maps each kind of mark to the requests that showed it. `called` has the endpoints.
    """

    def __init__(self, app, marked, new_home):
        self.seen = {}
        self.called = set()
        self._app = app
        self._http = app.test_client()
        self._marked = marked
        self._new_home = new_home
        self._homes = []
        self._barred = set()
        self._move()
        rules = [rule for rule in app.url_map.iter_rules() if rule.methods != {"OPTIONS"}]
        self._reads = [rule for rule in rules if "GET" in rule.methods]
        self._writes = [rule for rule in rules if "GET" not in rule.methods]

    def run(self):
        self.read()
        for rule in self._writes:
            self._write(rule)
        # Some leaks take two steps: a write stores an id, and a read follows it.
        for key, home in self._homes:
            self._key = key
            self._read_own(home)
        self._read_plainly(self._reads, [self._home, *self._marked.places])

    def read(self):
        self._read_own(self._home)
        for rule in self._reads:
            # The caller without a key tries for all what is the same for every reader.
            if self._key and not self._is_personal(rule):
                continue
            first, *others = self._addresses(rule, self._marked.places)
            for parts in (first, *others):
                self._send(rule, parts)
            if _is_workbook(rule):
                continue
            for parts in self._mixed(rule):
                self._send(rule, parts)
            for query, value in self._queries(rule):
                self._send(rule, first, query)
                if value == self._marked.child or value not in self._marked.ids:
                    for parts in others:
                        self._send(rule, parts, query)

    def _move(self):
        self._key, self._home = self._new_home()
        self._homes.append((self._key, self._home))

    def _read_own(self, home):
        """Leaves out what is the same for every reader, which is read once at the end."""
        personal = [rule for rule in self._reads if self._is_personal(rule)]
        self._read_plainly([rule for rule in personal if not _is_workbook(rule)], [home])

    def _is_personal(self, rule):
        if (route := self._route(rule)) is None:
            return False
        needs_key = route.access not in (Access.ANYONE, Access.PUBLIC)
        return needs_key or "caller" in inspect.signature(route.view).parameters

    def _read_plainly(self, rules, places):
        for rule in rules:
            for parts in self._addresses(rule, places):
                self._send(rule, parts)

    def _values_of(self, rule, part):
        kind = _KIND_OF_PART.get(part, part)
        found = _PARTS.get(part) or [
            value
            for place in self._marked.places
            for name, value in place.parts.items()
            if _KIND_OF_PART.get(name, name).endswith(kind)
        ]
        assert found, f"No value is known for <{part}> in {rule}. Plant one in a Place's parts."
        return list(dict.fromkeys(found))

    def _addresses(self, rule, places):
        """The parts of each path that leads to something in these places."""
        names = sorted(rule.arguments)
        known = {name: self._values_of(rule, name) for name in names}
        found = {}
        for place in places:
            own = {name: [value] for name, value in place.parts.items()}
            if "void_result_id" in own:
                own["result_id"] += own["void_result_id"]
            choices = [own.get(name) or _PARTS.get(name) or known[name][:1] for name in names]
            found |= dict.fromkeys(product(*choices))
        return [dict(zip(names, values, strict=True)) for values in found]

    def _mixed(self, rule, **ready):
        """Paths to the caller's own things, with one part at a time replaced by a marked id."""
        own = self._addresses(rule, [self._home])[0] | ready
        ids = [name for name in own if name not in _PARTS]
        return [own | {name: value} for name in ids for value in self._values_of(rule, name)]

    def _queries(self, rule):
        """One parameter at a time, with each value that it takes, as the query and the value."""
        for schema in self._query_schemas(rule):
            for name, field in schema.fields.items():
                takes_text = isinstance(field, String)
                values = getattr(field, "words", self._probes() if takes_text else ["true", "1"])
                queries = [({field.data_key or name: value}, value) for value in values]
                taken = [each for each in queries if _accepts(schema, _required(schema) | each[0])]
                yield from taken if takes_text else taken[:1]

    def _query_schemas(self, rule):
        if route := self._route(rule):
            return [route.query()]
        # A page does not declare its query, but its module has the schema.
        module = sys.modules[self._app.view_functions[rule.endpoint].__module__]
        classes = (each for _, each in inspect.getmembers(module, inspect.isclass))
        return [each() for each in classes if issubclass(each, QuerySchema)]

    def _probes(self, like=None):
        """The child's id and names, the ids of the kind of `like`, and the last id of each kind."""
        ids = self._marked.ids
        alike = [each for each in ids if like and each[:2] == like[:2]]
        last = {each[0]: each for each in ids if each[0] in "ptrs"}.values()
        return list(dict.fromkeys([self._marked.child, *_NAMES, *alike, *last]))

    def _write(self, rule):
        route = self._route(rule)
        if self._key and route.access is Access.ANYONE:
            self._send(rule, {}, body=self._usual_body(rule))
            return
        for parts in self._addresses(rule, self._marked.places):
            self._aim_elsewhere(rule, parts)
        if rule.endpoint in self._barred:
            return
        if route.access in (Access.ANYONE, Access.PUBLIC):
            return
        self._find_home_for(rule)
        self._aim_at_home(rule, self._requests(rule))
        for parts in self._mixed(rule, **self._ready):
            self._send(rule, parts, body=self._usual_body(rule))
        if route.access is Access.SCOREKEEPER or route.media_types or "entrants" in rule.rule:
            for closed, seated in [(True, False), (False, True), (True, True)]:
                self._move()
                self._home.event.patch("", {"entries_closed": closed})
                if seated:
                    self._home.event.seat(2, table_size=2)
                self._make_ready(rule)
                self._aim_at_home(rule, self._requests(rule, [self._marked.child, "Mia"]))

    def _aim_elsewhere(self, rule, parts):
        """Where the caller has no say, or the route stores nothing, the child's id will do."""
        if parts or self._route(rule).access in (Access.ANYONE, Access.PUBLIC):
            requests = self._requests(rule, [self._marked.child])
            self._send(rule, parts, body=self._usual_body(rule))
        else:
            requests = ()
            self._send(rule, parts, body={})
        for query, body, _ in requests:
            if rule.endpoint in self._barred:
                break
            self._send(rule, parts, query, body)

    def _find_home_for(self, rule):
        """Earlier writes may have spoilt the home for this one."""
        if self._works_twice(rule) is True:
            return
        self._move()
        outcome = self._works_twice(rule)
        assert outcome is True, f"Teach working_requests.py to make {rule.endpoint} work: {outcome}"

    def _works_twice(self, rule):
        body = self._usual_body(rule)
        try:
            for _ in range(2):
                self._make_ready(rule)
                answer = self._send(rule, self._at_home(rule), body=body)
                assert answer.status_code < 300, answer.text
            self._make_ready(rule)
        except AssertionError as refusal:
            return refusal
        return True

    def _make_ready(self, rule):
        self._ready = working_requests.make_ready(self._route(rule), self._home)

    def _at_home(self, rule):
        return self._addresses(rule, [self._home])[0] | self._ready

    def _aim_at_home(self, rule, requests):
        for query, body, as_id in requests:
            answer = self._send(rule, self._at_home(rule), query, body)
            if answer.status_code >= 300:
                continue
            created = answer.headers.get("Location", "")
            if re.fullmatch(r"/v1/tournaments/\w+", created):
                # These hold all that a tournament has.
                for whole in ("archive", "audit"):
                    self._open("GET", f"{created}/{whole}")
            elif as_id:
                # The next write may undo this one.
                self._read_own(self._home)
            self._make_ready(rule)

    def _usual_body(self, rule):
        route = self._route(rule)
        if route.media_types:
            return "name\nFlo\n"
        return working_requests.bodies(route, self._home)[0] if route.body else None

    def _requests(self, rule, only=None):
        """Each is a query, a body, and whether a marked id stands where an id belongs."""
        route = self._route(rule)
        for query, value in self._queries(rule):
            if not only or value in only:
                yield query, self._usual_body(rule), False
        if route.media_types:
            for text in only or self._probes():
                yield from (({}, file, False) for file in working_requests.files(route, text))
        if not route.body:
            return
        schema = route.body()
        bodies = working_requests.bodies(route, self._home)
        for shape, path in probes.fields_of(bodies, _body_schema(rule)):
            usual = working_requests.as_new(route, shape)
            old = probes.at(usual, path)
            old_id = old if probes.ID.fullmatch(old or "") else None
            field = next(step for step in reversed(path) if isinstance(step, str))
            as_id = bool(old_id) or field.endswith(("_id", "_ids"))
            like = old_id or (field[0] + "_" if as_id else None)
            values = only or ([self._marked.child] if route.costly else self._probes(like))
            for value in values:
                body = probes.with_value(usual, path, value)
                # The schema knows no stored data, so one refusal by it is as good as many.
                if value == self._marked.child or _accepts(schema, body):
                    yield {}, body, as_id and value in self._marked.ids
            if old_id and field == "id":
                alike = [each for each in self._marked.ids if each[:2] == old_id[:2]]
                for value in alike[:1] + alike[-2:]:
                    yield {}, probes.renamed(usual, old_id, value), True

    def _route(self, rule):
        return getattr(self._app.view_functions[rule.endpoint], "route", None)

    def _send(self, rule, parts, query=None, body=None):
        """Once a route has refused the caller's kind of key, it is not asked again."""
        if rule.endpoint in self._barred:
            return None
        route = self._route(rule)
        usual = _required(route.query(), **_WRITE_QUERY) if route else {}
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: str(parts[part[1]]), rule.rule)
        content = {"data": body} if isinstance(body, str | None) else {"json": body}
        method = route.method if route else "GET"
        answer = self._open(method, path, query_string=usual | (query or {}), **content)
        self.called.add(rule.endpoint)
        refused = route and route.access is not Access.PUBLIC and answer.status_code in (401, 403)
        if refused and (not self._key or answer.json["detail"] == route.access.value):
            self._barred.add(rule.endpoint)
        return answer

    def _open(self, method, path, **options):
        headers = {"If-Match": "*"} | (
            {"Authorization": f"Bearer {self._key}"} if self._key else {}
        )
        answer = self._http.open(path, method=method, headers=headers, buffered=True, **options)
        if answer.status_code >= 500:
            raise RuntimeError(f"{method} {path} with {options} answers {answer.status}.")
        for kind, words in marks_in(_text_of(answer)).items():
            self.seen.setdefault(kind, []).append(f"{method} {path} {options!s:.300}: {words}")
        return answer


def _is_workbook(rule):
    """A workbook has the rows of the CSV beside it, so only that is tried with variations."""
    return rule.rule.endswith(".xlsx")


def _body_schema(rule):
    for item in specification()["paths"].values():
        for operation in item.values():
            if operation["operationId"] == rule.endpoint:
                return operation["requestBody"]["content"]["application/json"]["schema"]
    return {}


def _required(schema, **others):
    return {
        name: value for name, value in (_REQUIRED_QUERY | others).items() if name in schema.fields
    }


def _accepts(schema, data):
    try:
        schema.read(data)
    except InvalidRequest:
        return False
    return True


def _text_of(answer):
    """The headers and the body. A workbook is a zip file, and all its parts are read."""
    headers = [value for name, value in answer.headers if name != "Content-Length"]
    parts = [answer.data]
    if answer.data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(answer.data)) as workbook:
            parts = [workbook.read(name) for name in workbook.namelist()]
    return "\n".join([*headers, *(part.decode() for part in parts)])
