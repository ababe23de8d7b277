from base64 import b64encode

import pytest

from cotrans.errors import CotransError
from cotrans.lake.jars import proxy_options, resolve
from cotrans.lake.java import ensure_java
from cotrans.lake.session import spark_home
from tests.sites import serving


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.mark.spark
def test_jars_are_asked_for_through_the_proxy_and_its_refusal_is_shown(tmp_path, monkeypatch):
    ensure_java()
    with serving({}, monkeypatch) as proxy, serving({}, monkeypatch) as repository:
        root = repository.url.replace("http:", "https:")
        (tmp_path / "ivy.xml").write_text(
            '<ivysettings><settings defaultResolver="own"/><resolvers>'
            f'<ibiblio name="own" m2compatible="true" root="{root}"/></resolvers></ivysettings>'
        )
        monkeypatch.delenv("no_proxy")
        monkeypatch.setenv("HTTPS_PROXY", proxy.url.replace("//", "//ana:it%27s%20secret@"))
        settings = {"spark.jars.ivySettings": str(tmp_path / "ivy.xml")}
        with pytest.raises(CotransError, match="403 Forbidden") as failure:
            resolve("org.example:none:1", tmp_path / "jars", spark_home(), settings)
    password = "Basic " + b64encode(b"ana:it's secret").decode()
    assert password in {headers["Proxy-Authorization"] for headers in proxy.requests}
    assert "secret" not in str(failure.value)


def test_proxy_variables_become_javas_properties(monkeypatch):
    assert proxy_options() == []
    monkeypatch.setenv("https_proxy", "proxy.example:3128")
    monkeypatch.setenv("NO_PROXY", "mirror.example, localhost")
    assert proxy_options() == [
        "-Dhttps.proxyHost=proxy.example",
        "-Dhttps.proxyPort=3128",
        "'-Dhttp.nonProxyHosts=mirror.example|*.mirror.example|localhost|*.localhost'",
    ]
