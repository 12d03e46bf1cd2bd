import subprocess
import sys
from importlib.metadata import version


def test_the_package_runs_as_a_module_and_tells_its_version():
    run = subprocess.run([sys.executable, "-m", "formulade", "--version"], capture_output=True, check=True)
    assert run.stdout.decode().split() == ["Formulade", version("formulade")]
