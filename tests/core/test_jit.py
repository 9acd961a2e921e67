import os
import subprocess
import sys

import pytest

KERNEL = """
from getaway.core.jit import jit
from toy.neighbour import STEP

@jit
def advance(field):
    return field + STEP
"""
PROGRAM = "from toy.kernel import advance; print(advance(1), sum(advance.stats.cache_hits.values()))"


def make_package(folder, step):
    package = folder / "toy"
    package.mkdir(exist_ok=True)
    if not (package / "kernel.py").exists():
        (package / "kernel.py").write_text(KERNEL)
        # Blocks the folder that Numba would use. Permissions alone would not stop a test run as root.
        (package / "__pycache__").touch()
    (package / "neighbour.py").write_text(f"STEP = {step}")
    return package


def result_and_cache_hits(folder, cache):
    environment = os.environ | {"GETAWAY_CACHE": str(cache), "XDG_CACHE_HOME": str(cache), "HOME": str(cache)}
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=folder, env=environment, text=True)
    return tuple(map(int, output.split()))


@pytest.mark.slow
def test_a_read_only_package_is_cached_elsewhere_until_a_neighbour_changes(tmp_path):
    package = make_package(tmp_path, 1)
    before = set(package.iterdir())
    package.chmod(0o555)
    try:
        assert result_and_cache_hits(tmp_path, tmp_path / "cache") == (2, 0)
        assert result_and_cache_hits(tmp_path, tmp_path / "cache") == (2, 1)
        make_package(tmp_path, 5)
        assert result_and_cache_hits(tmp_path, tmp_path / "cache") == (6, 0)
    finally:
        package.chmod(0o755)
    assert set(package.iterdir()) == before


def test_kernels_work_with_no_writable_folder_at_all(tmp_path):
    package = make_package(tmp_path, 1)
    assert result_and_cache_hits(tmp_path, package / "kernel.py" / "cache") == (2, 0)


@pytest.mark.slow
def test_a_damaged_cache_heals_itself(tmp_path):
    make_package(tmp_path, 1)
    result_and_cache_hits(tmp_path, tmp_path / "cache")
    (index,), (code,) = (list((tmp_path / "cache").rglob(pattern)) for pattern in ("*.nbi", "*.nbc"))
    whole = code.read_bytes()
    for file, damaged in ((index, b""), (code, whole[:1000] + bytes(1000) + whole[2000:])):
        file.write_bytes(damaged)
        assert [result_and_cache_hits(tmp_path, tmp_path / "cache") for _ in range(2)] == [(2, 0), (2, 1)]
