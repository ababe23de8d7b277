"""No value of any parameter that the API describes is a server error."""

import requests

NUMBERS = [0, -1, 2**31, 2**63, -(2**63) - 1, 10**400, "1e9", "nan"]
TEXTS = ["", " ", "\0", "\ud800", "a" * 3_000, "../..", "%", "²", "-", "fr", "en", "es", "nmod:"]
TEXTS += ["NOUN", "head", "9" * 30, "a " * 200]
# A request that each route accepts, in which one value at a time is replaced.
SOUND = {
    "draft": "She did a mistake.",
    "word": "city",
    "first": "city",
    "second": "river",
    "expression": "large city",
}
SOUND |= {"name": "a", "term": "coil", "translation": "bobina", "document": "The city grew."}
SOUND |= {"entries": [{"term": "a", "translation": "b"}], "concepts": [{"id": 1}]}
SOUND |= {"concept": {"terms": [{"lang": "en", "text": "a"}, {"lang": "es", "text": "b"}]}}


def variants(value, schema, schemas):
    """Yield `value` with one odd value in place of each that its schema has, at any depth."""
    schema = schemas.get(schema.get("$ref", "").rpartition("/")[2], schema)
    if "properties" in schema:
        value = value or {name: SOUND[name] for name in schema.get("required", ())}
        for name, inner in schema["properties"].items():
            yield from (value | {name: odd} for odd in variants(value.get(name), inner, schemas))
    elif "items" in schema and value:
        yield from ([odd, *value[1:]] for odd in variants(value[0], schema["items"], schemas))
    elif schema.get("type") == "object":
        yield from ({text: text, "city": text} for text in TEXTS)
    else:
        yield from (
            NUMBERS if "integer" in str(schema) else ["x"] if "boolean" in str(schema) else TEXTS
        )


def requests_of(operation, schemas):
    parameters = [each for each in operation.get("parameters", []) if each["in"] == "query"]
    query = {each["name"]: SOUND[each["name"]] for each in parameters if each["required"]}
    fields = {"properties": {each["name"]: each["schema"] for each in parameters}}
    content = operation.get("requestBody", {}).get("content", {})
    if schema := content.get("application/json", {}).get("schema"):
        yield from ({"json": body} for body in variants(None, schema, schemas))
    for odd in variants(query, fields, schemas):
        texts = {name: str(value).encode(errors="surrogatepass") for name, value in odd.items()}
        yield {"params": texts, "data": b"en,es\nfan,aspa" if content else None}


def test_no_value_is_a_server_error(address, model):
    description = requests.get(f"{address}/api/openapi.json").json()
    failed, sent = [], 0
    with requests.Session() as session:
        for path, operations in description["paths"].items():
            for method, operation in operations.items():
                for request in requests_of(operation, description["components"]["schemas"]):
                    sent += 1
                    url = address + path.replace("{format}", "csv")
                    if session.request(method, url, **request).status_code >= 500:
                        failed.append(f"{method} {path} {request!a:.200}")
                        session.close()
    assert sent > 1_000
    assert not failed
