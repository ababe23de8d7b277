import mimetypes
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import orjson
import psutil
import pytest
import requests
from openapi_schema_validator import OAS31Validator
from openapi_spec_validator import validate

from cotrans.cli.main import main
from cotrans.store.cache import SECONDS_BETWEEN_CHECKS
from cotrans.web.app import LARGEST_BODY, create_app
from tests.lookup.stores import DOCUMENT, common_triples, copy_of, edit_manifest
from tests.web.serving import serving

ENTRY = {"term": "heat pump", "translation": "bomba de calor"}


@pytest.fixture(scope="module")
def description(address):
    return requests.get(f"{address}/api/openapi.json").json()


def plain(answer):
    return orjson.loads(orjson.dumps(answer))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def check_schema(description, path, method, answer):
    content = description["paths"][f"/api/{path}"][method]["responses"]["200"]["content"]
    schema = content["application/json"]["schema"] | {"components": description["components"]}
    OAS31Validator(schema).validate(answer)


def test_the_description_is_valid_openapi(description):
    validate(description)


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("sketch", {"word": "city", "sort": "count", "groups": 3}),
        ("sketch", {"word": "ciudad", "lang": "es", "to": "en", "groups": 2}),
        ("difference", {"first": "city", "second": "river", "groups": 3}),
        ("concordance", {"word": "city", "offset": 2}),
        ("similar", {"word": "city", "to": "es"}),
        ("similarity", {"first": "city", "second": "ciudad"}),
    ],
)
def test_an_answer_is_pythons_and_fits_the_description(address, model, description, path, query):
    answer = requests.get(f"{address}/api/{path}", query).json()
    assert answer == plain(getattr(model, path)(**query))
    check_schema(description, path, "get", answer)


def test_translations_come_with_marked_examples(address, model, description, demo_store):
    triple = common_triples(demo_store, "amod", "es")[0]
    model.glossary().save([("heat pump", triple["surface"])])
    query = {"expression": "heat pump", "explain": True}
    answer = requests.get(f"{address}/api/translate", query).json()
    check_schema(description, "translate", "get", answer)
    best = answer["candidates"][0]
    assert (best["text"], best["count"]) == (triple["surface"], triple["count"])
    assert [len(line["marks"]) for line in best["examples"]] == [2, 2]


def test_clients_at_once_get_their_own_answers(address, model, demo_store):
    phrases = [triple["surface"] for triple in common_triples(demo_store, "amod")[:24]]
    queries = [{"expression": text, "top": 1 + at % 2} for at, text in enumerate([*phrases, "?"])]
    queries += [{"expression": text, "method": "none"} for text in phrases[:4]]
    with ThreadPoolExecutor(12) as pool:
        sent = list(pool.map(partial(requests.get, f"{address}/api/translate"), queries))
    assert [each.status_code for each in sent] == [200] * 25 + [400] * 4
    for query, each in zip(queries, sent[:25], strict=False):
        expected = [found.text for found in model.translate(**query).candidates]
        assert [found["text"] for found in each.json()["candidates"]] == expected


def test_a_repeated_lookup_sees_another_process_edit_the_glossary(address, model):
    def first_pair():
        sketch = requests.get(f"{address}/api/sketch?word=city&to=es&groups=1&top=5").json()
        rows = sketch["groups"][0]["collocations"]
        return next(row["translation"] for row in rows if row["translation"])

    def best(text):
        answer = requests.get(f"{address}/api/translate", {"expression": text}).json()
        return answer["candidates"][0]

    expression = first_pair()["expression"]
    assert best(expression)["origin"] != "glossary"
    model.glossary().save([(expression, "corregida")])
    assert (first_pair()["text"], best(expression)["text"]) == ("corregida", "corregida")


def test_a_repeated_lookup_sees_a_rebuild(demo_store, tmp_path):
    store = copy_of(demo_store, tmp_path)
    with serving(store) as address:
        assert requests.get(f"{address}/api/similar?word=city").status_code == 200
        edit_manifest(store, lambda manifest: manifest["models"].clear())
        time.sleep(SECONDS_BETWEEN_CHECKS)
        assert "has no model" in requests.get(f"{address}/api/similar?word=city").text


def test_a_documents_terms_and_their_export(address, model, description):
    model.glossary().save([ENTRY.values()])
    answer = requests.post(f"{address}/api/terms", json={"document": DOCUMENT}).json()
    check_schema(description, "terms", "post", answer)
    assert ENTRY in [{name: term[name] for name in ENTRY} for term in answer]
    sent = requests.post(f"{address}/api/terms/export?format=tsv", json={"document": DOCUMENT})
    assert "heat pump\tbomba de calor\tEach heat pump" in sent.text
    assert sent.headers["content-disposition"] == 'attachment; filename="terms-en-es.tsv"'


def test_an_uploaded_document_may_be_larger_than_other_bodies(address, description):
    html = f"<!-- {'x' * 3_000_000} --><p>The heat <b>pump</b> runs."
    answer = requests.post(f"{address}/api/document?name=a.html", html.encode()).json()
    check_schema(description, "document", "post", answer)
    assert answer == {"name": "a.html", "paragraphs": ["The heat pump runs."]}
    refused = requests.post(f"{address}/api/document?name=a.pdf", b"%PDF-1.4")
    assert refused.status_code == 400 and "a.pdf is not a whole PDF" in refused.text


def test_edits_survive_a_restart_and_translate_uses_them(demo_store, tmp_path):
    store = copy_of(demo_store, tmp_path)
    with serving(store) as first:
        assert first.startswith("http://127.0.0.1:")
        assert requests.put(f"{first}/api/glossary", json={"entries": [ENTRY]}).json() == [ENTRY]
    with serving(store, "--allow-host", "batcher.test", "--workers", "2") as second:
        named = {"Host": "batcher.test"}
        assert requests.get(f"{second}/api/glossary", headers=named).json() == [ENTRY]
        answer = requests.get(f"{second}/api/translate", {"expression": "Heat pump"}).json()
        assert answer["candidates"][0]["text"] == "bomba de calor"
        removals = [requests.delete(f"{second}/api/glossary?term=heat+pump") for _ in range(2)]
        assert [sent.status_code for sent in removals] == [204, 404]


def test_a_killed_worker_is_replaced(demo_store):
    with serving(demo_store, "--workers", "1", "--allow-host", "replaced.test") as address:
        requests.get(f"{address}/api/sketch?word=city").raise_for_status()
        (server,) = (c for c in psutil.Process().children() if "replaced.test" in c.cmdline())
        (worker,) = server.children()
        worker.kill()
        sent = [requests.get(f"{address}/api/sketch?word=river") for _ in range(2)]
        assert sent[0].status_code in (200, 503)
        assert sent[1].json()["word"]["lemma"] == "river"


def test_lookups_are_answered_while_a_document_is_not(demo_store):
    with serving(demo_store, "--workers", "1", "--allow-host", "stopped.test") as address:
        post = partial(requests.post, f"{address}/api/document?name=a.txt", b"Some text.")
        post().raise_for_status()
        (server,) = (c for c in psutil.Process().children() if "stopped.test" in c.cmdline())
        reader = max(server.children(), key=lambda worker: worker.nice())
        reader.suspend()
        with ThreadPoolExecutor() as pool:
            posted = pool.submit(post)
            try:
                assert requests.get(f"{address}/api/sketch?word=city", timeout=60).ok
                assert not posted.done()
            finally:
                reader.resume()
            assert posted.result().json()["paragraphs"] == ["Some text."]


def test_the_workers_of_a_killed_server_stop(demo_store):
    with serving(demo_store, "--workers", "2") as address:
        requests.get(f"{address}/api/store").raise_for_status()
        (server,) = (c for c in psutil.Process().children() if c.cmdline()[-1:] == ["2"])
        workers = server.children()
        server.kill()
        deadline = time.monotonic() + 60
        while any(map(is_alive, workers)) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert workers
        assert not any(map(is_alive, workers))


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_writes_from_other_origins_are_refused(address, model, headers):
    model.glossary().save([("coil", "bobina")])
    url = f"{address}/api/glossary"
    assert requests.put(url, json={"entries": [ENTRY]}, headers=headers).status_code == 403
    assert requests.delete(f"{url}?term=coil", headers=headers).status_code == 403
    assert model.glossary().entries() == (("coil", "bobina"),)
    assert requests.delete(f"{url}?term=coil", headers={"Origin": address}).status_code == 204


def test_another_sites_name_for_this_address_is_refused(address):
    assert (
        requests.get(f"{address}/api/glossary", headers={"Host": "other.test"}).status_code == 400
    )


def test_a_large_body_is_refused_with_or_without_its_length(address):
    body = orjson.dumps({"document": "a" * LARGEST_BODY})
    for data in (body, iter([body])):
        sent = requests.post(
            f"{address}/api/terms", data, headers={"Content-Type": "application/json"}
        )
        assert sent.status_code == 413


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("sketch", 400, "'word': Field required"),
        ("sketch?word=city&top=1000001", 400, "'top'"),
        ("sketch?word=city&to=es&top=101", 400, "at most 100"),
        ("sketch?word=city&tpo=1", 400, "'tpo'"),
        ("sketch?word=city&to=en", 400, "Both languages"),
        ("sketch?word=%00%ff", 404, "Not in the English corpus"),
        ("translate?expression=city&target=fr", 400, "no model for en-fr"),
        ("glossary?source=../../x", 400, "Unknown language"),
        ("glossary/export?format=pdf", 400, "'format'"),
        ("concordance?word=city&offset=-1", 400, "offset is -1"),
        ("nothing", 404, "Not Found"),
    ],
)
def test_a_mistake_is_a_short_message(address, path, status, message):
    sent = requests.get(f"{address}/api/{path}")
    assert (sent.status_code, message in sent.json()["message"]) == (status, True)


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b'{"entries": [{"term": "\\ud800"}]}', b'{"\\ud800": 1}']
)
def test_a_broken_body_is_a_short_message(address, body):
    sent = requests.put(
        f"{address}/api/glossary", body, headers={"Content-Type": "application/json"}
    )
    assert (sent.status_code, bool(sent.json()["message"])) == (400, True)


def test_the_command_refuses_an_empty_store_and_a_port_in_use(address, demo_store, tmp_path):
    with pytest.raises(SystemExit, match="nothing to show"):
        main(["serve", "--store", str(tmp_path)])
    with pytest.raises(SystemExit, match="another --port"):
        main(["serve", "--store", str(demo_store), "--port", address.rpartition(":")[2]])


def test_scripts_keep_their_type_whatever_the_system_says(model):
    mimetypes.add_type("text/plain", ".js")
    create_app(model)
    assert mimetypes.guess_type("app.js")[0] == "text/javascript"
