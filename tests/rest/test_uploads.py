"""The routes that take far larger bodies than the rest keep their memory in bounds."""

import io
import tracemalloc

import pytest

from qwixx import limits

SIZE = 3 * 2**20


def peak_bytes(client, path, body, **options):
    client.post(path, data=b"[]", content_type="application/json", expect=None)  # warms caches
    tracemalloc.start()
    try:
        client.post(path, input_stream=io.BytesIO(body), content_type="application/json", **options)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("path", ["/v1/archives", "/v1/tournaments/t_1/imports"])
@pytest.mark.parametrize("key", [None, "qwx_guess"])
def test_an_upload_without_a_good_key_is_never_held(public, path, key):
    assert peak_bytes(public.with_key(key), path, b" " * SIZE, expect=401) < SIZE / 4


def test_a_file_past_its_limits_is_not_parsed_for_its_idempotency_key(organizer):
    tournament = organizer.post("/v1/tournaments", {"name": "Spring Open"}).json
    path = f"/v1/tournaments/{tournament['id']}/imports"
    body = b"[" + b"[]," * limits.IMPORT_JSON_CONTAINERS + b"[]]"
    retried = {"Idempotency-Key": "first"}
    assert peak_bytes(organizer, path, body, headers=retried, expect=413) < 15 * len(body)
