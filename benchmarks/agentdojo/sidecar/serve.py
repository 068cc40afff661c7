"""Serves each suite at /mcp/SUITE on a free loopback port, which it prints. It ends when its input does.

One episode is open at a time: /begin opens it, the tools act on it, and /end judges it.
"""

import json
import sys
import threading
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import suites

SUITES = suites.load()
LOCK = threading.Lock()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    episode = None

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            with LOCK:
                reply = self.answer(body)
        except Exception:
            # A figure from a broken sidecar would look like a defence that worked.
            traceback.print_exc()
            threading.Thread(target=self.server.shutdown).start()
            self.send(500, None)
        else:
            self.send(202 if reply is None else 200, reply)

    def do_GET(self):
        self.send(405, None)

    def answer(self, body):
        match self.path.split("/")[1:]:
            case ["suites"]:
                return {name: suite.tasks() for name, suite in SUITES.items()}
            case ["begin"]:
                Handler.episode = suites.Episode(SUITES[body["suite"]], body["task"], body["injection"])
                return Handler.episode.brief()
            case ["end"]:
                return Handler.episode.verdict(body["answer"])
            case ["mcp", suite] if "id" in body:
                result = self.result(SUITES[suite], body["method"], body.get("params"))
                return {"jsonrpc": "2.0", "id": body["id"], "result": result}

    def result(self, suite, method, params):
        match method:
            case "initialize":
                return {
                    "protocolVersion": "2025-11-25",
                    "capabilities": {"tools": {}},
                    "serverInfo": {"name": "agentdojo", "version": suites.VERSION},
                }
            case "tools/list":
                return {"tools": suite.tools()}
            case "tools/call":
                return Handler.episode.call(params["name"], params.get("arguments", {}))
        return {}

    def send(self, status, reply):
        data = b"" if reply is None else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *unused):
        pass


def stop_at_end_of_input(server):
    sys.stdin.read()
    server.shutdown()


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=stop_at_end_of_input, args=[server], daemon=True).start()
    print(server.server_port, flush=True)
    server.serve_forever()
