"""Requests made up from the API's own description: none may end in a fault of the server."""

import subprocess
import sys

import pytest


@pytest.mark.slow
def test_no_request_gets_a_500(own_server, tmp_path):
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{own_server.url}/api/openapi.json"),
        *("--checks", "not_a_server_error,response_schema_conformance"),
        *("--phases", "coverage,fuzzing", "--max-examples", "25", "--seed", "1", "--request-timeout", "200"),
        *("--header", f"Cookie: kletka_visitor={'0' * 64}", "--exclude-path-regex", "/frames$"),
    ]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout[-20_000:]
