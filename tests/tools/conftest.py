"""Tests against other people's programs. `.ci/tools` installs those, and puts them on PATH."""

import json
import subprocess
from itertools import count

import pytest

SETTINGS = {
    "yaml": {
        "validate": True,
        "hover": True,
        "completion": True,
        "schemaStore": {"enable": False},
        "kubernetesCRDStore": {"enable": False},
    }
}


class Editor:
    """As much of a client of the language server protocol as the tests need."""

    def __init__(self, server, folder):
        self.server, self.folder, self.numbers = server, folder, count(1)
        capabilities = {"workspace": {"configuration": True}}
        self.ask("initialize", {"rootUri": folder.as_uri(), "capabilities": capabilities})
        self.send(method="initialized", params={})
        self.wait_for(lambda message: message.get("method") == "workspace/configuration")

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, is_wanted):
        while True:
            header = self.server.stdout.readline()
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
            if message.get("method") == "workspace/configuration":
                asked = message["params"]["items"]
                self.send(id=message["id"], result=[SETTINGS.get(i["section"], {}) for i in asked])
            elif "method" in message and "id" in message:
                self.send(id=message["id"], result=None)
            if is_wanted(message):
                return message

    def ask(self, method, params):
        self.send(id=(number := next(self.numbers)), method=method, params=params)
        return self.wait_for(lambda m: "method" not in m and m["id"] == number)["result"]

    def open(self, text, schema):
        """The text is on lines 1 and up, below the line that names its schema."""
        uri = (self.folder / f"{next(self.numbers)}.yaml").as_uri()
        text = f"# yaml-language-server: $schema={schema}\n{text}"
        document = {"uri": uri, "languageId": "yaml", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        return uri

    def messages(self, *uris):
        """For each document just opened, its complaints as (line, words)."""
        found = {}

        def all_are_in(message):
            if message.get("method") == "textDocument/publishDiagnostics":
                found[message["params"]["uri"]] = message["params"]["diagnostics"]
            return found.keys() >= set(uris)

        self.wait_for(all_are_in)
        return [[(d["range"]["start"]["line"], d["message"]) for d in found[uri]] for uri in uris]

    def at(self, method, uri, line, column):
        place = {"textDocument": {"uri": uri}, "position": {"line": line, "character": column}}
        return self.ask(f"textDocument/{method}", place)


@pytest.fixture(scope="session")
def editor(tmp_path_factory):
    command, pipe = ["yaml-language-server", "--stdio"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as server:
        try:
            yield Editor(server, tmp_path_factory.mktemp("editor"))
        finally:
            server.kill()
