# RUN: %python %s %examples/four_rewrites/script.mlir
"""The language server knows our ops, and still finds errors in them."""

import json
import pathlib
import re
import sys

from harness import run


def diagnose(text):
    document = {
        "uri": "file:///a.mlir",
        "languageId": "mlir",
        "version": 1,
        "text": text,
    }
    messages = [
        {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"id": 1, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
    request = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    replies = re.split(
        r"Content-Length: \d+\s+", run(["transform-lsp-server"], request)
    )
    (published,) = [json.loads(r) for r in replies if "publishDiagnostics" in r]
    return [found["message"] for found in published["params"]["diagnostics"]]


script = pathlib.Path(sys.argv[1]).read_text()
assert "transform.ext.promote_tensor" in script
assert diagnose(script) == []
(message,) = diagnose(script.replace("ext.promote_tensor", "ext.promote"))
assert "transform.ext.promote" in message, message
