"""A stand-in for the Hugging Face Hub on loopback, with the routes that uploading and downloading use."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN = "hf_token_of_the_double"


@dataclass
class Repository:
    private: bool
    files: dict = field(default_factory=dict)

    @property
    def sha(self):
        return hashlib.sha1(repr(sorted((name, _oid(data)) for name, data in self.files.items())).encode()).hexdigest()


def _oid(data):
    return hashlib.sha1(data).hexdigest()


class HubDouble(ThreadingHTTPServer):
    """`repositories` maps (type, id) to a `Repository`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories = {}
        self.large_files = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def environment(self, cache):
        """For a program that has an empty cache and talks to this server alone."""
        return {
            "HF_ENDPOINT": self.url,
            "HF_HOME": str(cache),
            "HF_HUB_CACHE": str(cache / "hub"),
            "HF_MODULES_CACHE": str(cache / "modules"),
            "HF_TOKEN": TOKEN,
            "HF_HUB_DISABLE_XET": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self):
        path = unquote(urlsplit(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hub = self.server
        if path == "/api/repos/create":
            asked = json.loads(body)
            kind, name = asked.get("type") or "model", f"{asked.get('organization') or 'me'}/{asked['name']}"
            private = asked.get("private") or asked.get("visibility") == "private"
            hub.repositories.setdefault((kind, name), Repository(private))
            return self.send({"url": f"{hub.url}/{'' if kind == 'model' else kind + 's/'}{name}"})
        if path == "/api/validate-yaml":
            return self.send({})
        if path.startswith("/large/"):
            hub.large_files[path.removeprefix("/large/")] = body
            return self.send({})
        route = re.fullmatch(
            r"(?:/api)?(?:/(model|dataset|space)s)?/([^/]+/[^/]+?)(?:\.git)?(?:/([^/]+)(?:/([^/]+)/?(.*))?)?", path
        )
        repository = route and hub.repositories.get((route[1] or "model", route[2]))
        if not repository:
            return self.missing("RepoNotFound")
        if route[3] in ("resolve", "tree", "revision") and route[4] not in ("main", repository.sha):
            return self.missing("RevisionNotFound")
        if self.command == "POST" and route[3] != "paths-info":
            return self.upload(repository, route, body)
        return self.download(repository, route, body)

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def upload(self, repository, route, body):
        hub = self.server
        if route[3] == "preupload":
            paths = [file["path"] for file in json.loads(body)["files"]]
            modes = {path: "lfs" if path.endswith((".parquet", ".safetensors")) else "regular" for path in paths}
            return self.send({"files": [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in modes.items()]})
        if route[3] == "info":
            objects = json.loads(body)["objects"]
            actions = [one | {"actions": {"upload": {"href": f"{hub.url}/large/{one['oid']}"}}} for one in objects]
            return self.send({"transfer": "basic", "objects": actions})
        for line in map(json.loads, body.splitlines()):
            value = line["value"]
            if line["key"] == "file":
                repository.files[value["path"]] = base64.b64decode(value["content"])
            elif line["key"] == "lfsFile":
                repository.files[value["path"]] = hub.large_files[value["oid"]]
        prefix = "" if route[1] == "model" else f"{route[1]}s/"
        return self.send(
            {"commitUrl": f"{hub.url}/{prefix}{route[2]}/commit/{repository.sha}", "commitOid": repository.sha}
        )

    def download(self, repository, route, body):
        files = repository.files
        listing = [{"type": "file", "path": name, "size": len(data), "oid": _oid(data)} for name, data in files.items()]
        if route[3] in (None, "revision"):
            siblings = [{"rfilename": name} for name in files]
            return self.send(
                {"id": route[2], "sha": repository.sha, "private": repository.private, "siblings": siblings}
            )
        if route[3] == "paths-info":
            return self.send([entry for entry in listing if entry["path"] in unquote(body.decode())])
        if route[3] == "tree" and not route[5]:
            return self.send(listing)
        if route[3] == "resolve" and route[5] in files:
            return self.send(files[route[5]], **{"X-Repo-Commit": repository.sha, "ETag": f'"{_oid(files[route[5]])}"'})
        return self.missing("EntryNotFound")

    def missing(self, code):
        self.send({"error": code}, 404, **{"X-Error-Code": code})

    def send(self, content, status=200, **headers):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)
