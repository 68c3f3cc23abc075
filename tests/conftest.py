import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, max_examples=50, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of outside documents and labelled data, which the project may not hold."""
    folder = ROOT.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("needs the outside documents and labelled data in ../shared")
    return folder


@pytest.fixture(scope="session")
def case():
    """The bytes of a file in tests/cases, by the start of its name."""
    return lambda name: next((ROOT / "tests" / "cases").glob(f"{name}*.html")).read_bytes()


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, headless, as a Playwright browser."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs chromium on the PATH; on Debian, apt-get install chromium")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(executable_path=path)
        yield launched
        launched.close()
