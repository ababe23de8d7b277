"""A web site on loopback, with faults to order."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    """Serves `files`. Each request for a file takes the next of `faults`."""

    def do_GET(self):
        site = self.server
        site.requests.append(self.headers)
        if self.path not in site.files:
            return self.send_error(404)
        fault = site.faults.pop(0) if site.faults else None
        content, asked = site.files[self.path], self.headers.get("Range")
        start = int(asked[6:-1]) if asked and fault != "no ranges" else 0
        if isinstance(fault, int) or start >= len(content):
            return self.send_error(fault or 416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        self.wfile.write(content[start : start + 70_000] if fault == "drop" else content[start:])
        return None

    def do_HEAD(self):
        if self.path not in self.server.files:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(self.server.files[self.path])))
        return self.end_headers()

    def do_CONNECT(self):
        """Act as a proxy that asks for a password, and then lets nobody through."""
        self.server.requests.append(self.headers)
        self.send_response(403 if "Proxy-Authorization" in self.headers else 407)
        self.send_header("Proxy-Authenticate", 'Basic realm="proxy"')
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(files, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.requests = files, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
